package dev.sash.core.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** Variable-length numbers and texts, read back by {@link ByteReader}. */
public final class ByteWriter extends Buffer {
    private static final int LONGEST_NUMBER = 10;

    public void writeByte(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
    }

    public void writeBoolean(boolean value) {
        writeByte(value ? 1 : 0);
    }

    /** Takes any value, and is shortest for small ones that are not negative. */
    public void writeCount(long value) {
        reserve(LONGEST_NUMBER);
        int at = size;
        while ((value & ~0x7FL) != 0) {
            bytes[at++] = (byte) (value | 0x80);
            value >>>= 7;
        }
        bytes[at] = (byte) value;
        size = at + 1;
    }

    /** Shortest for values near zero, of either sign. */
    public void writeLong(long value) {
        writeCount((value << 1) ^ (value >> 63));
    }

    public void writeString(String value) {
        writeBytes(value.getBytes(UTF_8));
    }

    public void writeOptionalString(@Nullable String value) {
        writeBoolean(value != null);
        if (value != null) {
            writeString(value);
        }
    }

    public void writeSlice(ByteSlice slice) {
        writeBytes(slice.array(), slice.offset(), slice.length());
    }

    public void writeOptionalSlice(@Nullable ByteSlice slice) {
        writeBoolean(slice != null);
        if (slice != null) {
            writeSlice(slice);
        }
    }

    public void writeBytes(byte[] value) {
        writeBytes(value, 0, value.length);
    }

    public void writeBytes(byte[] source, int offset, int length) {
        writeCount(length);
        append(source, offset, length);
    }
}
