package dev.sash.io.format.text;

import dev.sash.core.text.Accents;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/** The text of a stream's message, or of its key. */
public final class MessageText extends RawRecord {
    private final CharsetDecoder decoder;

    public MessageText(String charset) {
        super(new char[0]);
        decoder = markingDecoder(charset);
    }

    /** Takes all of the bytes. */
    public void load(byte[] bytes) {
        int room = (int) Math.ceil(bytes.length * (double) decoder.maxCharsPerByte());
        if (chars.length < room) {
            chars = new char[Math.max(room, chars.length * 2)];
        }
        CharBuffer text = CharBuffer.wrap(chars);
        decoder.reset().decode(ByteBuffer.wrap(bytes), text, true);
        decoder.flush(text);
        start = 0;
        end = text.position();
    }

    /** Drops a byte-order mark and the line ends around the text. */
    void trim() {
        while (start < end && (chars[start] == BYTE_ORDER_MARK || isLineEnd(chars[start]))) {
            start++;
        }
        while (start < end && isLineEnd(chars[end - 1])) {
            end--;
        }
    }

    /** A message is measured in its own bytes, before it is loaded. */
    @Override
    boolean isOversized() {
        return false;
    }

    @Override
    public String toString() {
        return Accents.composed(new String(chars, start, length()));
    }
}
