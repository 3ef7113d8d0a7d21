package dev.sash.core.bytes;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A view of bytes that nobody changes. */
public sealed class ByteSlice permits Utf8 {
    private final byte[] array;
    private final int offset;
    private final int length;

    public ByteSlice(byte[] array, int offset, int length) {
        this.array = array;
        this.offset = offset;
        this.length = length;
    }

    public static ByteSlice of(byte[] array) {
        return new ByteSlice(array, 0, array.length);
    }

    public final byte[] array() {
        return array;
    }

    public final int offset() {
        return offset;
    }

    /** In bytes. */
    public final int length() {
        return length;
    }

    public final byte[] toArray() {
        return Arrays.copyOfRange(array, offset, offset + length);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof ByteSlice that
                && Arrays.equals(array, offset, offset + length, that.array, that.offset, that.offset + that.length);
    }

    @Override
    public final int hashCode() {
        return Arrays.hashCode(toArray());
    }
}
