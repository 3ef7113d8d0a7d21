package dev.sash.core.state;

import dev.sash.core.bytes.ByteSlice;
import dev.sash.core.bytes.Utf8;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Records in order of time and then of arrival, packed in one array, since the garbage collector's work and the cache
 * misses grow with the number of objects. Cells grow from the front, and the heap of their bytes from the back:
 *
 * <pre>count, mark, heapSize, hasWaste | time, longA, longB, bytesAt | ... free ... | length, bytes</pre>
 *
 * The mark is where the last search among older records ended. A record's bytes are found by their distance from the
 * back, and are never overwritten, so a view of them stays valid. Once dropped they are waste, until the block is next
 * copied. A change returns the array to use from then on. Ranges include both ends.
 */
public final class RecordBlock {
    private static final VarHandle CHAR = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.nativeOrder());
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.nativeOrder());
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final int COUNT = 0;
    private static final int MARK = 2;
    private static final int HEAP_SIZE = 4;
    private static final int HAS_WASTE = 8;
    private static final int HEADER = 12;
    private static final int LONG_A = 8;
    private static final int LONG_B = 16;
    private static final int BYTES_AT = 24;
    private static final int NO_BYTES = 0;
    private static final int NEWEST_SHARE = 8;
    private static final int MOST_STEPS = 64;
    private static final int ARRAY_WEIGHT = 16;

    static final int CELL = 28;
    static final int FIRST_LONG_A = HEADER + LONG_A;
    static final byte[] EMPTY = new byte[HEADER];

    private RecordBlock() {}

    static byte[] withRoomFor(int cells) {
        return cells == 0 ? EMPTY : new byte[HEADER + cells * CELL];
    }

    static int count(byte[] block) {
        return (char) CHAR.get(block, COUNT);
    }

    public static long timeAt(byte[] block, int at) {
        return longAt(block, cell(at));
    }

    public static long longAAt(byte[] block, int at) {
        return longAt(block, cell(at) + LONG_A);
    }

    public static long longBAt(byte[] block, int at) {
        return longAt(block, cell(at) + LONG_B);
    }

    public static @Nullable ByteSlice bytesAt(byte[] block, int at) {
        int fromBack = intAt(block, cell(at) + BYTES_AT);
        int start = block.length - fromBack;
        return fromBack == NO_BYTES ? null : new ByteSlice(block, start + Integer.BYTES, intAt(block, start));
    }

    /** For a record whose bytes are a text. */
    public static @Nullable Utf8 textAt(byte[] block, int at) {
        int fromBack = intAt(block, cell(at) + BYTES_AT);
        int start = block.length - fromBack;
        return fromBack == NO_BYTES ? null : new Utf8(block, start + Integer.BYTES, intAt(block, start));
    }

    static long weight(byte[] block) {
        return count(block) == 0 ? 0 : ARRAY_WEIGHT + block.length;
    }

    static long first(byte[] block) {
        return count(block) == 0 ? Series.NO_NEXT : timeAt(block, 0);
    }

    static long last(byte[] block) {
        return count(block) == 0 ? Series.NO_PREVIOUS : timeAt(block, count(block) - 1);
    }

    static long firstAtOrAfter(byte[] block, long time) {
        int at = countBefore(block, time);
        return at == count(block) ? Series.NO_NEXT : timeAt(block, at);
    }

    static long lastAtOrBefore(byte[] block, long time) {
        int after = countBefore(block, time + 1);
        return after == 0 ? Series.NO_PREVIOUS : timeAt(block, after - 1);
    }

    static int countAfter(byte[] block, long time) {
        return count(block) - countBefore(block, time + 1);
    }

    static byte[] add(byte[] old, long time, long longA, long longB, @Nullable ByteSlice bytes) {
        int count = count(old);
        int needed = CELL + (bytes == null ? 0 : Integer.BYTES + bytes.length());
        byte[] block = heapStart(old) - cell(count) >= needed ? old : grown(old, needed);
        int at = countBefore(block, time + 1);
        if (at < count) {
            System.arraycopy(block, cell(at), block, cell(at + 1), (count - at) * CELL);
        }
        LONG.set(block, cell(at), time);
        LONG.set(block, cell(at) + LONG_A, longA);
        LONG.set(block, cell(at) + LONG_B, longB);
        INT.set(block, cell(at) + BYTES_AT, bytes == null ? NO_BYTES : addBytes(block, bytes));
        CHAR.set(block, COUNT, (char) (count + 1));
        return block;
    }

    static byte[] dropBefore(byte[] block, long time) {
        int dropped = 0;
        while (dropped < count(block) && timeAt(block, dropped) < time) {
            dropped++;
        }
        int left = count(block) - dropped;
        if (left <= dropped) {
            return left == 0 ? EMPTY : slice(block, dropped, dropped + left);
        }
        System.arraycopy(block, cell(dropped), block, cell(0), left * CELL);
        CHAR.set(block, COUNT, (char) left);
        CHAR.set(block, MARK, (char) Math.max(0, mark(block) - dropped));
        block[HAS_WASTE] = 1;
        return block;
    }

    /** The room is given back when the last record's bytes go, or when the block next grows. */
    static byte[] freeBytes(byte[] block, long time) {
        if (!hasBytes(block)) {
            return block;
        }
        for (int at = countBefore(block, time); at < count(block) && timeAt(block, at) == time; at++) {
            INT.set(block, cell(at) + BYTES_AT, NO_BYTES);
            block[HAS_WASTE] = 1;
        }
        return last(block) == time ? slice(block, 0, count(block)) : block;
    }

    /** The records from one index up to another, with no room to spare. */
    static byte[] slice(byte[] block, int from, int to) {
        return copy(block, from, to, 0);
    }

    /** The records from an index on, with room for so many cells in all. */
    static byte[] tail(byte[] block, int from, int capacity) {
        return copy(block, from, count(block), (capacity - count(block) + from) * CELL);
    }

    /** Reads where the newest records are, and perhaps where a window begins. See {@link Prefetcher}. */
    static int prefetch(byte[] block, boolean alsoMark) {
        int end = cell(count(block)) - 1;
        int marked = alsoMark ? Math.min(end, cell(mark(block))) : end;
        return block[end]
                + block[Math.max(0, end - 2 * CELL)]
                + block[Math.max(0, marked - CELL)]
                + block[Math.min(end, marked + CELL)]
                + (hasBytes(block) ? block[heapStart(block)] : 0);
    }

    static void forEach(byte[] block, long from, long to, CellVisitor visitor) {
        for (int at = countBefore(block, from); at < count(block) && timeAt(block, at) <= to; at++) {
            visitor.visit(block, at);
        }
    }

    /** A search mostly ends among the newest records, or else where a window begins, which moves in small steps. */
    static int countBefore(byte[] block, long time) {
        int count = count(block);
        if (count == 0 || timeAt(block, 0) >= time) {
            return 0;
        }
        long last = timeAt(block, count - 1);
        if (last < time) {
            return count;
        }
        boolean amongNewest = (last - time) * NEWEST_SHARE <= last - timeAt(block, 0);
        if (amongNewest) {
            return searchNear(block, time, count - 1);
        }
        int at = searchNear(block, time, Math.min(mark(block), count - 1));
        CHAR.set(block, MARK, (char) at);
        return at;
    }

    /** For a time after the first record's, and not after the last one's. */
    private static int searchNear(byte[] block, long time, int start) {
        int at = start;
        for (int steps = 0; steps < MOST_STEPS; steps++) {
            if (timeAt(block, at) < time) {
                at++;
            } else if (timeAt(block, at - 1) >= time) {
                at--;
            } else {
                return at;
            }
        }
        return bisect(block, time);
    }

    private static int bisect(byte[] block, long time) {
        int at = 0;
        for (int left = count(block) + 1; left > 1; left -= left / 2) {
            // With no branch, since a busy key's records fall at random.
            at += (left / 2) & (int) ((timeAt(block, at + left / 2 - 1) - time) >> 63);
        }
        return at;
    }

    private static int mark(byte[] block) {
        return (char) CHAR.get(block, MARK);
    }

    /** Most keys never get a third record, so only from then on is there room to spare. */
    private static byte[] grown(byte[] block, int needed) {
        int count = count(block);
        return copy(block, 0, count, needed + (count < 2 ? 0 : size(block, 0, count) / 2));
    }

    private static byte[] copy(byte[] block, int from, int to, int room) {
        byte[] copy = new byte[HEADER + size(block, from, to) + room];
        System.arraycopy(block, cell(from), copy, cell(0), (to - from) * CELL);
        CHAR.set(copy, COUNT, (char) (to - from));
        CHAR.set(copy, MARK, (char) Math.max(0, Math.min(mark(block), to) - from));
        if (needsWholeHeap(block, from, to)) {
            int heapSize = intAt(block, HEAP_SIZE);
            System.arraycopy(block, block.length - heapSize, copy, copy.length - heapSize, heapSize);
            INT.set(copy, HEAP_SIZE, heapSize);
            return copy;
        }
        for (int at = from; at < to; at++) {
            ByteSlice bytes = bytesAt(block, at);
            if (bytes != null) {
                INT.set(copy, cell(at - from) + BYTES_AT, addBytes(copy, bytes));
            }
        }
        return copy;
    }

    private static int size(byte[] block, int from, int to) {
        int size = (to - from) * CELL;
        if (needsWholeHeap(block, from, to)) {
            return size + intAt(block, HEAP_SIZE);
        }
        for (int at = from; at < to; at++) {
            ByteSlice bytes = bytesAt(block, at);
            size += bytes == null ? 0 : Integer.BYTES + bytes.length();
        }
        return size;
    }

    private static boolean needsWholeHeap(byte[] block, int from, int to) {
        return !hasBytes(block) || (block[HAS_WASTE] == 0 && to - from == count(block));
    }

    private static boolean hasBytes(byte[] block) {
        return intAt(block, HEAP_SIZE) > 0;
    }

    private static int heapStart(byte[] block) {
        return block.length - intAt(block, HEAP_SIZE);
    }

    private static int addBytes(byte[] block, ByteSlice bytes) {
        int at = heapStart(block) - bytes.length() - Integer.BYTES;
        INT.set(block, at, bytes.length());
        System.arraycopy(bytes.array(), bytes.offset(), block, at + Integer.BYTES, bytes.length());
        INT.set(block, HEAP_SIZE, block.length - at);
        return block.length - at;
    }

    private static int cell(int at) {
        return HEADER + at * CELL;
    }

    private static int intAt(byte[] block, int offset) {
        return (int) INT.get(block, offset);
    }

    private static long longAt(byte[] block, int offset) {
        return (long) LONG.get(block, offset);
    }
}
