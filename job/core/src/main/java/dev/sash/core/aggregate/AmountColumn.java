package dev.sash.core.aggregate;

import dev.sash.core.value.Amount;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** A view of amounts in a byte array, valid during one call. Each is an {@link Amount}'s two longs, in native order. */
public final class AmountColumn {
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private final byte[] bytes;
    private final int offset;
    private final int stride;

    public AmountColumn(byte[] bytes, int offset, int stride) {
        this.bytes = bytes;
        this.offset = offset;
        this.stride = stride;
    }

    static AmountColumn ofOne(long units, long attos) {
        byte[] bytes = new byte[2 * Long.BYTES];
        LONG.set(bytes, 0, units);
        LONG.set(bytes, Long.BYTES, attos);
        return new AmountColumn(bytes, 0, bytes.length);
    }

    public long units(int at) {
        return (long) LONG.get(bytes, offset + at * stride);
    }

    public long attos(int at) {
        return (long) LONG.get(bytes, offset + at * stride + Long.BYTES);
    }
}
