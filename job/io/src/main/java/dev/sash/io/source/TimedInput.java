package dev.sash.io.source;

import dev.sash.core.record.Event;
import dev.sash.core.record.InputProgress;
import dev.sash.core.record.Item;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.record.Keyed;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.value.Times;
import dev.sash.io.connector.InputSpec;
import dev.sash.io.fetch.Chunk;
import dev.sash.io.fetch.Signal;
import dev.sash.io.fetch.Split;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One reader's partitions of the events or of a join's side. Turns their chunks into items and progress reports. */
final class TimedInput {
    private final InputSpec spec;
    private final ClockSpec clock;
    private final int reader;
    private final BadRecordGuard guard;
    private final boolean file;

    /** How far a partition's watermark is behind its time. A file is in order, but may have more of the same millisecond. */
    private final long delay;

    private final List<Partition> partitions = new ArrayList<>();
    private int allPartitions;

    private @Nullable InputProgress sent;
    private long sentAt;

    TimedInput(InputSpec spec, ClockSpec clock, int reader, BadRecordGuard guard) {
        this.spec = spec;
        this.clock = clock;
        this.reader = reader;
        this.guard = guard;
        file = !spec.isStream();
        delay = file ? 1 : clock.maxDelay();
    }

    void add(Partition partition) {
        partitions.add(partition);
    }

    void setAllPartitions(int count) {
        allPartitions = count;
    }

    List<Partition> partitions() {
        return partitions;
    }

    boolean isFile() {
        return file;
    }

    void observe(long now) {
        for (Partition partition : partitions) {
            observe(partition, now);
        }
    }

    private void observe(Partition partition, long now) {
        partition.observe(spec.idleAfter(), !hasOnlyBadRecords(), now);
    }

    /**
     * Whether there have been bad records and no good one. A restore with a mended option reads them
     * again, so neither the checkpointed position nor the clock may pass them.
     */
    private boolean hasOnlyBadRecords() {
        return guard.badOnly() > 0;
    }

    /** Moves the partition's next chunk to {@code out}, and returns its weight. */
    int read(Partition partition, List<Item> out, long now) {
        Chunk chunk = partition.take();
        if (chunk == null) {
            return 0;
        }
        if (sent == null) {
            send(progress(now), out, now);
        }
        guard.count(chunk.items().size());
        if (clock.processingTime()) {
            stamp(partition, chunk, out, now);
        } else {
            pass(partition, chunk, out, now);
        }
        partition.advance(chunk, hasOnlyBadRecords(), now);
        return chunk.weight();
    }

    private void pass(Partition partition, Chunk chunk, List<Item> out, long now) {
        long others = Times.END;
        for (Partition other : partitions) {
            if (other != partition) {
                observe(other, now);
                others = Math.min(others, watermarkOf(other));
            }
        }
        List<Item> items = chunk.items();
        long[] times = chunk.times();
        for (int i = 0; i < times.length; i++) {
            Item item = items.get(i);
            long time = times[i];
            begin(partition, time, out, now);
            if (guard.admits(item, chunk)) {
                // A record's capped time is at most its own, so none that is late goes ahead of the progress report
                // that says so.
                long watermark = Math.min(others, watermarkOf(partition));
                if (time != Times.START && time <= watermark && (sent == null || sent.watermark() != watermark)) {
                    send(progress(now), out, now);
                }
                out.add(item);
            }
            if (file) {
                partition.confirmTime(time, now);
            } else if (time != Times.START && !hasOnlyBadRecords()) {
                partition.observeTime(time, delay, now);
            }
        }
    }

    private void stamp(Partition partition, Chunk chunk, List<Item> out, long now) {
        long time = Math.max(now, partition.newest());
        begin(partition, time, out, now);
        for (Item item : chunk.items()) {
            if (guard.admits(item, chunk)) {
                out.add(item instanceof Keyed record ? stamped(record, time) : item);
            }
        }
        partition.confirmTime(time, now);
    }

    private static Item stamped(Keyed record, long time) {
        if (record instanceof Event event) {
            return new Event(event.key(), time, event.amount(), event.kept(), event.id(), event.origin());
        }
        return new JoinRecord(record.input(), record.key(), time, ((JoinRecord) record).json(), record.origin());
    }

    /** Rows are marked partial by a partition's first time, so a progress report says it ahead of that record. */
    private void begin(Partition partition, long time, List<Item> out, long now) {
        if (partition.first() == Times.END && time != Times.START) {
            partition.setFirst(time);
            if (partition.start() != Times.START) {
                send(progress(now), out, now);
            }
        }
    }

    /** Sends a progress report if there is news, or else every {@link Signal#TIMEOUT_MILLIS}, since silence is news too. */
    void sendProgressIfDue(List<Item> out, long now) {
        if (sent != null && sent.ended()) {
            return;
        }
        InputProgress progress = progress(now);
        if (!progress.equals(sent) || now - sentAt >= Signal.TIMEOUT_MILLIS) {
            send(progress, out, now);
        }
    }

    private void send(InputProgress progress, List<Item> out, long now) {
        out.add(progress);
        sent = progress;
        sentAt = now;
    }

    private InputProgress progress(long now) {
        InputProgress all = InputProgress.none(spec.input(), reader, allPartitions);
        for (Partition one : partitions) {
            all = all.and(
                    new InputProgress(
                            spec.input(),
                            reader,
                            1,
                            allPartitions,
                            watermarkOf(one),
                            one.confirmed() - delay,
                            one.newest(),
                            one.silence(),
                            one.hasEnded(),
                            completeSince(one)),
                    delay);
        }
        if (!clock.processingTime() || all.ended()) {
            return all;
        }
        return new InputProgress(
                spec.input(),
                reader,
                partitions.size(),
                allPartitions,
                now - 1,
                now - 1,
                Math.max(all.newest(), now - 1),
                InputProgress.Silence.NONE,
                false,
                all.completeSince());
    }

    private long watermarkOf(Partition partition) {
        if (!partition.isActive()) {
            return Times.END;
        }
        return Math.max(Times.START, partition.reached() - delay);
    }

    /** What was left unread was written before the start, and is no more than the delay later than what follows it. */
    private long completeSince(Partition partition) {
        if (partition.start() == Times.START) {
            return Times.START;
        }
        boolean firstMayCome = partition.first() == Times.END && partition.isActive();
        return firstMayCome ? Times.END : Math.min(partition.start(), partition.first() + delay);
    }

    boolean hasEnded() {
        return sent != null && sent.ended();
    }

    List<Split.Records> snapshot() {
        if (!hasOnlyBadRecords()) {
            partitions.forEach(Partition::releaseResumePosition);
        }
        return partitions.stream().map(Partition::snapshot).toList();
    }
}
