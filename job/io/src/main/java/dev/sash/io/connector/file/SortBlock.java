package dev.sash.io.connector.file;

import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.record.Item;
import dev.sash.core.record.ItemCodec;
import dev.sash.core.record.Keyed;
import dev.sash.core.value.Times;
import dev.sash.io.connector.file.SortFile.Entry;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Neighbouring items, encoded and put in order of time and then of arrival. That is most of what a log file needs. */
final class SortBlock {
    /** The time of an item that has none. */
    static final long TIMELESS = Times.EARLIEST - 1;

    /** What a record's time leaves of a long, so that a time and a place sort as one number. */
    private static final int PLACE_BITS = 15;

    private static final int PLACES = 1 << PLACE_BITS;

    private final ItemCodec codec = new ItemCodec();
    private final ByteWriter bytes = new ByteWriter();
    private final long[] order = new long[PLACES];
    private final int[] starts = new int[PLACES + 1];
    private final long mostBytes;
    private int size;
    private int next;

    SortBlock(long mostBytes) {
        this.mostBytes = mostBytes;
    }

    /** Replaces its items by the next ones, and returns false if there are none. */
    boolean fill(Supplier<@Nullable Item> items) {
        bytes.clear();
        next = 0;
        for (size = 0; size < PLACES && bytes.size() <= mostBytes; size++) {
            Item item = items.get();
            if (item == null) {
                break;
            }
            Keyed record = Keyed.orNull(item);
            order[size] = ((record == null ? TIMELESS : record.time()) << PLACE_BITS) | size;
            codec.write(item, bytes);
            starts[size + 1] = bytes.size();
        }
        Arrays.sort(order, 0, size);
        return size > 0;
    }

    boolean hasNext() {
        return next < size;
    }

    /** Its bytes last until the next {@link #fill}. */
    Entry next() {
        long packed = order[next++];
        int place = (int) packed & (PLACES - 1);
        return new Entry(packed >> PLACE_BITS, bytes.array(), starts[place], starts[place + 1] - starts[place]);
    }
}
