package dev.sash.core.state;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.value.Times;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Records in order of time and then of arrival, packed in one array, since what the garbage
 * collector and the cache charge for is objects. Cells grow from the front and texts from the back:
 *
 * <pre>count, mark, textBytes, hasWaste | time, units, attos, textAt | ... free ... | length, UTF-8</pre>
 *
 * The mark is where the last search among older records ended. A text is found by its distance from
 * the back, and is never overwritten, so a view of it stays true. Once dropped it is waste, until the
 * block is next copied. A change returns the array to use from then on. Ranges include both ends.
 */
final class RecordBlock {
    private static final VarHandle CHAR = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.nativeOrder());
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.nativeOrder());
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final int COUNT = 0;
    private static final int MARK = 2;
    private static final int TEXT_BYTES = 4;
    private static final int HAS_WASTE = 8;
    private static final int HEADER = 12;
    private static final int UNITS = 8;
    private static final int ATTOS = 16;
    private static final int TEXT_AT = 24;
    private static final int CELL = 28;
    private static final int NO_TEXT = 0;
    private static final int NEWEST_SHARE = 8;
    private static final int MOST_STEPS = 64;
    private static final int ARRAY_WEIGHT = 16;

    static final byte[] EMPTY = new byte[HEADER];

    private RecordBlock() {}

    static byte[] withRoomFor(int cells) {
        return cells == 0 ? EMPTY : new byte[HEADER + cells * CELL];
    }

    static int count(byte[] block) {
        return (char) CHAR.get(block, COUNT);
    }

    static long timeAt(byte[] block, int at) {
        return longAt(block, cell(at));
    }

    static long unitsAt(byte[] block, int at) {
        return longAt(block, cell(at) + UNITS);
    }

    static long attosAt(byte[] block, int at) {
        return longAt(block, cell(at) + ATTOS);
    }

    static @Nullable Utf8 textAt(byte[] block, int at) {
        int fromBack = intAt(block, cell(at) + TEXT_AT);
        int start = block.length - fromBack;
        return fromBack == NO_TEXT ? null : new Utf8(block, start + Integer.BYTES, intAt(block, start));
    }

    static long weight(byte[] block) {
        return count(block) == 0 ? 0 : ARRAY_WEIGHT + block.length;
    }

    static long first(byte[] block) {
        return count(block) == 0 ? Times.END : timeAt(block, 0);
    }

    static long last(byte[] block) {
        return count(block) == 0 ? Times.START : timeAt(block, count(block) - 1);
    }

    static long firstAtOrAfter(byte[] block, long time) {
        int at = countBefore(block, time);
        return at == count(block) ? Times.END : timeAt(block, at);
    }

    static long lastAtOrBefore(byte[] block, long time) {
        int after = countBefore(block, time + 1);
        return after == 0 ? Times.START : timeAt(block, after - 1);
    }

    static int countAfter(byte[] block, long time) {
        return count(block) - countBefore(block, time + 1);
    }

    static byte[] add(byte[] old, long time, long units, long attos, @Nullable Utf8 text) {
        int count = count(old);
        int needed = CELL + (text == null ? 0 : Integer.BYTES + text.length());
        byte[] block = textsStart(old) - cell(count) >= needed ? old : grown(old, needed);
        int at = countBefore(block, time + 1);
        if (at < count) {
            System.arraycopy(block, cell(at), block, cell(at + 1), (count - at) * CELL);
        }
        LONG.set(block, cell(at), time);
        LONG.set(block, cell(at) + UNITS, units);
        LONG.set(block, cell(at) + ATTOS, attos);
        INT.set(block, cell(at) + TEXT_AT, text == null ? NO_TEXT : addText(block, text));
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

    /** The room is given back when the last record's text goes, or when the block next grows. */
    static byte[] forgetTexts(byte[] block, long time) {
        if (!hasTexts(block)) {
            return block;
        }
        for (int at = countBefore(block, time); at < count(block) && timeAt(block, at) == time; at++) {
            INT.set(block, cell(at) + TEXT_AT, NO_TEXT);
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

    /** Reads where the newest records are, and perhaps where a window begins. See {@link ReadAhead}. */
    static int touch(byte[] block, boolean alsoMark) {
        int end = cell(count(block)) - 1;
        int marked = alsoMark ? Math.min(end, cell(mark(block))) : end;
        return block[end]
                + block[Math.max(0, end - 2 * CELL)]
                + block[Math.max(0, marked - CELL)]
                + block[Math.min(end, marked + CELL)]
                + (hasTexts(block) ? block[textsStart(block)] : 0);
    }

    static void forEach(byte[] block, long from, long to, Visitor visitor) {
        for (int at = countBefore(block, from); at < count(block) && timeAt(block, at) <= to; at++) {
            visitor.visit(timeAt(block, at), unitsAt(block, at), attosAt(block, at), textAt(block, at));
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
        if (needsAllTexts(block, from, to)) {
            int textBytes = intAt(block, TEXT_BYTES);
            System.arraycopy(block, block.length - textBytes, copy, copy.length - textBytes, textBytes);
            INT.set(copy, TEXT_BYTES, textBytes);
            return copy;
        }
        for (int at = from; at < to; at++) {
            Utf8 text = textAt(block, at);
            if (text != null) {
                INT.set(copy, cell(at - from) + TEXT_AT, addText(copy, text));
            }
        }
        return copy;
    }

    private static int size(byte[] block, int from, int to) {
        int size = (to - from) * CELL;
        if (needsAllTexts(block, from, to)) {
            return size + intAt(block, TEXT_BYTES);
        }
        for (int at = from; at < to; at++) {
            Utf8 text = textAt(block, at);
            size += text == null ? 0 : Integer.BYTES + text.length();
        }
        return size;
    }

    private static boolean needsAllTexts(byte[] block, int from, int to) {
        return !hasTexts(block) || (block[HAS_WASTE] == 0 && to - from == count(block));
    }

    private static boolean hasTexts(byte[] block) {
        return intAt(block, TEXT_BYTES) > 0;
    }

    private static int textsStart(byte[] block) {
        return block.length - intAt(block, TEXT_BYTES);
    }

    private static int addText(byte[] block, Utf8 text) {
        int at = textsStart(block) - text.length() - Integer.BYTES;
        INT.set(block, at, text.length());
        System.arraycopy(text.array(), text.offset(), block, at + Integer.BYTES, text.length());
        INT.set(block, TEXT_BYTES, block.length - at);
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
