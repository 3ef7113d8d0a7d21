package dev.sash.io.format.text;

import static dev.sash.io.schema.BadRecord.MAX_BYTES;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.core.record.Origin;
import dev.sash.core.text.Blanks;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;

/** The text of the record being decoded: {@code chars} from {@code start} up to {@code end}. */
public class RawRecord {
    static final char BYTE_ORDER_MARK = '\uFEFF';

    /** Stands for invalid bytes. Unlike U+FFFD, half a surrogate pair cannot be the user's own text. */
    private static final char DAMAGE = '\uDFFF';

    public char[] chars;
    public int start;
    public int end;

    public RawRecord(char[] chars) {
        this.chars = chars;
        this.end = chars.length;
    }

    /** A decoder that marks invalid bytes and reads on, so that they cost one record only. */
    static CharsetDecoder markingDecoder(String charset) {
        return Charset.forName(charset)
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(DAMAGE));
    }

    /** Takes in the next line too, if there is one and the record stays within its limit. */
    public boolean extend() {
        return false;
    }

    public boolean isExtended() {
        return false;
    }

    /** Gives back the lines that {@link #extend} took. */
    public void retract() {}

    public final int length() {
        return end - start;
    }

    boolean isOversized() {
        return length() > MAX_BYTES / 3
                && (length() > MAX_BYTES
                        || UTF_8.encode(CharBuffer.wrap(chars, start, length())).remaining() > MAX_BYTES);
    }

    final boolean isBlank() {
        for (int i = start; i < end; i++) {
            if (!Blanks.isBlank(chars[i])) {
                return false;
            }
        }
        return true;
    }

    /** Whether some of its bytes were not valid in the charset. */
    public final boolean isDamaged() {
        for (int i = start; i < end; i++) {
            if (isDamageAt(i)) {
                return true;
            }
        }
        return false;
    }

    /** How it begins, for a reject. */
    public final String head() {
        char[] head = new char[Math.min(length(), Origin.HEAD_BYTES)];
        for (int i = 0; i < head.length; i++) {
            head[i] = isDamageAt(start + i) ? '\uFFFD' : chars[start + i];
        }
        return new String(head);
    }

    private boolean isDamageAt(int i) {
        return chars[i] == DAMAGE && (i == start || !Character.isHighSurrogate(chars[i - 1]));
    }

    public static boolean isLineEnd(char c) {
        return c == '\n' || c == '\r';
    }
}
