package dev.sash.io.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.core.bytes.Buffer;
import dev.sash.core.bytes.Utf8;

/** UTF-8 text, as the encoders write it. */
public final class TextBuffer extends Buffer {
    private static final int LONGEST_NUMBER = 19;

    @Override
    public String toString() {
        return new String(bytes, 0, size, UTF_8);
    }

    public void put(char ascii) {
        reserve(1);
        bytes[size++] = (byte) ascii;
    }

    public void put(byte[] more) {
        append(more, 0, more.length);
    }

    public void put(Utf8 text) {
        append(text.array(), text.offset(), text.length());
    }

    public void put(String text) {
        put(text.getBytes(UTF_8));
    }

    /** Appends a number that is not negative. */
    public void putNumber(long number) {
        int digits = 1;
        for (long next = 10; digits < LONGEST_NUMBER && number >= next; next *= 10) {
            digits++;
        }
        putDigits(number, digits);
    }

    /** Appends a number that is not negative, with zeros before it up to the width. */
    public void putDigits(long number, int width) {
        int from = claim(width);
        for (int at = from + width - 1; at >= from; at--) {
            bytes[at] = (byte) ('0' + number % 10);
            number /= 10;
        }
    }
}
