package dev.sash.core.store;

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
 * run is next copied. A change returns the array to use from then on. Ranges include both ends.
 */
final class Run {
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

    private Run() {}

    static byte[] withRoomFor(int cells) {
        return cells == 0 ? EMPTY : new byte[HEADER + cells * CELL];
    }

    static int count(byte[] run) {
        return (char) CHAR.get(run, COUNT);
    }

    static long timeAt(byte[] run, int at) {
        return longAt(run, cell(at));
    }

    static long unitsAt(byte[] run, int at) {
        return longAt(run, cell(at) + UNITS);
    }

    static long attosAt(byte[] run, int at) {
        return longAt(run, cell(at) + ATTOS);
    }

    static @Nullable Utf8 textAt(byte[] run, int at) {
        int fromBack = intAt(run, cell(at) + TEXT_AT);
        int start = run.length - fromBack;
        return fromBack == NO_TEXT ? null : new Utf8(run, start + Integer.BYTES, intAt(run, start));
    }

    static long weight(byte[] run) {
        return count(run) == 0 ? 0 : ARRAY_WEIGHT + run.length;
    }

    static long first(byte[] run) {
        return count(run) == 0 ? Times.END : timeAt(run, 0);
    }

    static long last(byte[] run) {
        return count(run) == 0 ? Times.START : timeAt(run, count(run) - 1);
    }

    static long firstAtOrAfter(byte[] run, long time) {
        int at = countBefore(run, time);
        return at == count(run) ? Times.END : timeAt(run, at);
    }

    static long lastAtOrBefore(byte[] run, long time) {
        int after = countBefore(run, time + 1);
        return after == 0 ? Times.START : timeAt(run, after - 1);
    }

    static int countAfter(byte[] run, long time) {
        return count(run) - countBefore(run, time + 1);
    }

    static byte[] add(byte[] old, long time, long units, long attos, @Nullable Utf8 text) {
        int count = count(old);
        int needed = CELL + (text == null ? 0 : Integer.BYTES + text.length());
        byte[] run = textsStart(old) - cell(count) >= needed ? old : grown(old, needed);
        int at = countBefore(run, time + 1);
        if (at < count) {
            System.arraycopy(run, cell(at), run, cell(at + 1), (count - at) * CELL);
        }
        LONG.set(run, cell(at), time);
        LONG.set(run, cell(at) + UNITS, units);
        LONG.set(run, cell(at) + ATTOS, attos);
        INT.set(run, cell(at) + TEXT_AT, text == null ? NO_TEXT : addText(run, text));
        CHAR.set(run, COUNT, (char) (count + 1));
        return run;
    }

    static byte[] dropBefore(byte[] run, long time) {
        int dropped = 0;
        while (dropped < count(run) && timeAt(run, dropped) < time) {
            dropped++;
        }
        int left = count(run) - dropped;
        if (left <= dropped) {
            return left == 0 ? EMPTY : slice(run, dropped, dropped + left);
        }
        System.arraycopy(run, cell(dropped), run, cell(0), left * CELL);
        CHAR.set(run, COUNT, (char) left);
        CHAR.set(run, MARK, (char) Math.max(0, mark(run) - dropped));
        run[HAS_WASTE] = 1;
        return run;
    }

    /** The room is given back when the last record's text goes, or when the run next grows. */
    static byte[] forgetTexts(byte[] run, long time) {
        if (!hasTexts(run)) {
            return run;
        }
        for (int at = countBefore(run, time); at < count(run) && timeAt(run, at) == time; at++) {
            INT.set(run, cell(at) + TEXT_AT, NO_TEXT);
            run[HAS_WASTE] = 1;
        }
        return last(run) == time ? slice(run, 0, count(run)) : run;
    }

    /** The records from one index up to another, with no room to spare. */
    static byte[] slice(byte[] run, int from, int to) {
        return copy(run, from, to, 0);
    }

    /** The records from an index on, with room for so many cells in all. */
    static byte[] tail(byte[] run, int from, int capacity) {
        return copy(run, from, count(run), (capacity - count(run) + from) * CELL);
    }

    /** Reads where the newest records are, and perhaps where a window begins. See {@link ReadAhead}. */
    static int touch(byte[] run, boolean alsoMark) {
        int end = cell(count(run)) - 1;
        int marked = alsoMark ? Math.min(end, cell(mark(run))) : end;
        return run[end]
                + run[Math.max(0, end - 2 * CELL)]
                + run[Math.max(0, marked - CELL)]
                + run[Math.min(end, marked + CELL)]
                + (hasTexts(run) ? run[textsStart(run)] : 0);
    }

    static void forEach(byte[] run, long from, long to, Visitor visitor) {
        for (int at = countBefore(run, from); at < count(run) && timeAt(run, at) <= to; at++) {
            visitor.visit(timeAt(run, at), unitsAt(run, at), attosAt(run, at), textAt(run, at));
        }
    }

    /** A search mostly ends among the newest records, or else where a window begins, which moves in small steps. */
    static int countBefore(byte[] run, long time) {
        int count = count(run);
        if (count == 0 || timeAt(run, 0) >= time) {
            return 0;
        }
        long last = timeAt(run, count - 1);
        if (last < time) {
            return count;
        }
        boolean amongNewest = (last - time) * NEWEST_SHARE <= last - timeAt(run, 0);
        if (amongNewest) {
            return searchNear(run, time, count - 1);
        }
        int at = searchNear(run, time, Math.min(mark(run), count - 1));
        CHAR.set(run, MARK, (char) at);
        return at;
    }

    /** For a time after the first record's, and not after the last one's. */
    private static int searchNear(byte[] run, long time, int start) {
        int at = start;
        for (int steps = 0; steps < MOST_STEPS; steps++) {
            if (timeAt(run, at) < time) {
                at++;
            } else if (timeAt(run, at - 1) >= time) {
                at--;
            } else {
                return at;
            }
        }
        return bisect(run, time);
    }

    private static int bisect(byte[] run, long time) {
        int at = 0;
        for (int left = count(run) + 1; left > 1; left -= left / 2) {
            // With no branch, since a busy key's records fall at random.
            at += (left / 2) & (int) ((timeAt(run, at + left / 2 - 1) - time) >> 63);
        }
        return at;
    }

    private static int mark(byte[] run) {
        return (char) CHAR.get(run, MARK);
    }

    /** Most keys never get a third record, so only from then on is there room to spare. */
    private static byte[] grown(byte[] run, int needed) {
        int count = count(run);
        return copy(run, 0, count, needed + (count < 2 ? 0 : size(run, 0, count) / 2));
    }

    private static byte[] copy(byte[] run, int from, int to, int room) {
        byte[] copy = new byte[HEADER + size(run, from, to) + room];
        System.arraycopy(run, cell(from), copy, cell(0), (to - from) * CELL);
        CHAR.set(copy, COUNT, (char) (to - from));
        CHAR.set(copy, MARK, (char) Math.max(0, Math.min(mark(run), to) - from));
        if (needsAllTexts(run, from, to)) {
            int textBytes = intAt(run, TEXT_BYTES);
            System.arraycopy(run, run.length - textBytes, copy, copy.length - textBytes, textBytes);
            INT.set(copy, TEXT_BYTES, textBytes);
            return copy;
        }
        for (int at = from; at < to; at++) {
            Utf8 text = textAt(run, at);
            if (text != null) {
                INT.set(copy, cell(at - from) + TEXT_AT, addText(copy, text));
            }
        }
        return copy;
    }

    private static int size(byte[] run, int from, int to) {
        int size = (to - from) * CELL;
        if (needsAllTexts(run, from, to)) {
            return size + intAt(run, TEXT_BYTES);
        }
        for (int at = from; at < to; at++) {
            Utf8 text = textAt(run, at);
            size += text == null ? 0 : Integer.BYTES + text.length();
        }
        return size;
    }

    private static boolean needsAllTexts(byte[] run, int from, int to) {
        return !hasTexts(run) || (run[HAS_WASTE] == 0 && to - from == count(run));
    }

    private static boolean hasTexts(byte[] run) {
        return intAt(run, TEXT_BYTES) > 0;
    }

    private static int textsStart(byte[] run) {
        return run.length - intAt(run, TEXT_BYTES);
    }

    private static int addText(byte[] run, Utf8 text) {
        int at = textsStart(run) - text.length() - Integer.BYTES;
        INT.set(run, at, text.length());
        System.arraycopy(text.array(), text.offset(), run, at + Integer.BYTES, text.length());
        INT.set(run, TEXT_BYTES, run.length - at);
        return run.length - at;
    }

    private static int cell(int at) {
        return HEADER + at * CELL;
    }

    private static int intAt(byte[] run, int offset) {
        return (int) INT.get(run, offset);
    }

    private static long longAt(byte[] run, int offset) {
        return (long) LONG.get(run, offset);
    }
}
