package dev.sash.core.bytes;

import java.util.Arrays;

/** Growing bytes, to be cleared and used again. Unlike a stream it takes no lock, and can be filled in place. */
public abstract class Buffer {
    protected byte[] bytes = new byte[64];
    protected int size;

    protected Buffer() {}

    /** The live array, of which the first {@link #size} bytes count. */
    public final byte[] array() {
        return bytes;
    }

    public final int size() {
        return size;
    }

    public final byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    public final void clear() {
        size = 0;
    }

    /** Grows by so many bytes, which the caller fills in {@link #array}, and returns where they begin. */
    public final int claim(int count) {
        reserve(count);
        size += count;
        return size - count;
    }

    public final void append(byte[] source, int offset, int length) {
        int at = claim(length);
        System.arraycopy(source, offset, bytes, at, length);
    }

    protected final void reserve(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(size + more, bytes.length * 2));
        }
    }
}
