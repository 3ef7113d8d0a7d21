package dev.sash.core.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link ByteWriter} wrote. */
public final class ByteReader {
    private final byte[] buffer;
    private final int version;
    private int position;

    public ByteReader(byte[] buffer) {
        this(buffer, 0);
    }

    public ByteReader(byte[] buffer, int position) {
        this(buffer, position, FormatVersion.CURRENT);
    }

    public ByteReader(byte[] buffer, int position, int version) {
        this.buffer = buffer;
        this.position = position;
        this.version = version;
    }

    /** The {@link FormatVersion} in which the bytes were written. */
    public int version() {
        return version;
    }

    /** Passes so many bytes, and returns where they begin. */
    public int skip(int length) {
        position += length;
        return position - length;
    }

    public boolean hasMore() {
        return position < buffer.length;
    }

    public int readByte() {
        return buffer[position++] & 0xFF;
    }

    public boolean readBoolean() {
        return readByte() != 0;
    }

    public long readCount() {
        int at = position;
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = buffer[at++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                position = at;
                return value;
            }
        }
    }

    /** A count that is known to fit an int. */
    public int readSize() {
        return Math.toIntExact(readCount());
    }

    public long readLong() {
        long folded = readCount();
        return (folded >>> 1) ^ -(folded & 1);
    }

    public String readString() {
        int length = readSize();
        return new String(buffer, skip(length), length, UTF_8);
    }

    public @Nullable String readOptionalString() {
        return readBoolean() ? readString() : null;
    }

    /** Of a text that was written as a slice. */
    public Utf8 readText() {
        byte[] own = readBytes();
        return new Utf8(own, 0, own.length);
    }

    public @Nullable Utf8 readOptionalText() {
        return readBoolean() ? readText() : null;
    }

    public @Nullable ByteSlice readOptionalSlice() {
        return readBoolean() ? ByteSlice.of(readBytes()) : null;
    }

    public byte[] readBytes() {
        int length = readSize();
        return Arrays.copyOfRange(buffer, skip(length), position);
    }
}
