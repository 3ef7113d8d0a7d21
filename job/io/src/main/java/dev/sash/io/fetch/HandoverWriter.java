package dev.sash.io.fetch;

import dev.sash.api.types.Batch;
import dev.sash.core.bytes.Utf8;
import dev.sash.core.record.Event;
import dev.sash.core.record.Item;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Skipped;
import dev.sash.core.value.Times;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers one partition's items into chunks, on a fetcher's thread. */
public final class HandoverWriter {
    private static final int CHARS_PER_UNIT = 1024;

    private final Handover handover;
    private final int partition;
    private final long seen;
    private final List<Item> items = new ArrayList<>();
    private final long[] times = new long[Batch.FULL];
    private long position;
    private long flushed;
    private long writtenAt = Times.START;
    private int weight;
    private boolean reread;

    /** @param seen the position before which an earlier run has written the rejects */
    public HandoverWriter(Handover handover, int partition, long position, long seen) {
        this.handover = handover;
        this.partition = partition;
        this.position = position;
        this.flushed = position;
        this.seen = seen;
    }

    public Handover handover() {
        return handover;
    }

    public long position() {
        return position;
    }

    /**
     * Adds the item at a position; null, as for a blank line, only passes it.
     *
     * @param latestTime the furthest that the item may advance the watermark, whatever its own time
     */
    public void add(@Nullable Item item, long at, long latestTime) {
        if (reread != (at < seen)) {
            flush();
            reread = at < seen;
        }
        position = at + 1;
        if (item != null) {
            times[items.size()] = Math.min(timeOf(item), latestTime);
            if (times[items.size()] != Times.START) {
                writtenAt = Math.max(writtenAt, latestTime);
            }
            items.add(item);
            weight += 1 + chars(item) / CHARS_PER_UNIT;
            if (weight >= Batch.FULL) {
                flush();
            }
        }
    }

    /** Passes positions that hold no record, such as those of transaction markers. */
    public void skipTo(long next) {
        position = Math.max(position, next);
    }

    /** Adds an item that has no position. */
    public void mark(Item item) {
        flush();
        handover.add(new Chunk(List.of(item), new long[] {Times.START}, Times.START, partition, position, false, 1));
    }

    public void flush() {
        if (position != flushed) {
            long[] evidence = Arrays.copyOf(times, items.size());
            handover.add(new Chunk(
                    List.copyOf(items), evidence, writtenAt, partition, position, reread, Math.max(weight, 1)));
            items.clear();
            weight = 0;
            flushed = position;
        }
    }

    private static long timeOf(Item item) {
        if (item instanceof Event event) { // A class is cheaper to test for than an interface.
            return event.time();
        }
        if (item instanceof Keyed record) {
            return record.time();
        }
        return item instanceof Skipped skipped ? skipped.time() : Times.START;
    }

    private static int chars(Item item) {
        if (item instanceof Event event) {
            Utf8 kept = event.kept();
            return event.key().length() + (kept == null ? 0 : kept.length());
        }
        return item instanceof JoinRecord record ? record.json().length() : 0;
    }
}
