package dev.sash.io.connector.kafka;

import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;

import dev.sash.core.spec.UsageException;
import dev.sash.core.value.Times;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.fetch.Handover;
import dev.sash.io.fetch.HandoverWriter;
import dev.sash.io.fetch.Signal;
import dev.sash.io.fetch.Split;
import dev.sash.io.fetch.SplitFetcher;
import dev.sash.io.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;

/** Fetches one reader's partitions of a topic of events or join records. */
final class KafkaFetcher extends SplitFetcher {
    /** How long a poll may keep a paused partition waiting after it could be resumed. */
    private static final long SHORT_POLL = 10;

    private static final class Cursor {
        final TopicPartition partition;
        final HandoverWriter writer;
        final EndProbe probe;
        final long seen;
        final boolean isRestored;
        boolean paused;

        Cursor(TopicPartition partition, Handover handover, Split.Records split) {
            this.partition = partition;
            writer = new HandoverWriter(handover, split.partition(), split.position(), split.seen());
            probe = new EndProbe(partition, handover);
            seen = split.seen();
            isRestored = split.newest() != Times.START;
        }

        Handover handover() {
            return writer.handover();
        }
    }

    private final IoSpec job;
    private final String topic;
    private final Topics topics;
    private final GroupOffsets groupOffsets;
    private final Queue<Cursor> added = new ConcurrentLinkedQueue<>();
    private final Map<TopicPartition, Cursor> cursors = new HashMap<>();
    private final List<EndProbe> probes = new ArrayList<>();
    private long probedAt;

    KafkaFetcher(IoSpec job, String topic, Schema schema, Signal toReader) {
        super(schema, toReader);
        this.job = job;
        this.topic = topic;
        topics = new Topics(job.kafka());
        groupOffsets = new GroupOffsets(job, topic, topics);
    }

    @Override
    public Handover add(Split split) {
        Split.Records records = (Split.Records) split;
        Handover handover =
                newHandover(Split.UNOPENED, job.kafka().stopsAtLatest() ? records.stop() : Split.Records.ENDLESS);
        added.add(new Cursor(new TopicPartition(topic, records.partition()), handover, records));
        return handover;
    }

    @Override
    protected void read() throws InterruptedException {
        try (TopicConsumer consumer = new TopicConsumer(job, topic, schema)) {
            while (true) {
                toFetcher.lower();
                if (!added.isEmpty()) {
                    assign(consumer);
                }
                probeEnds();
                if (waitsForReader()) {
                    toFetcher.await();
                } else {
                    fetch(consumer);
                }
            }
        }
    }

    private static boolean shouldPause(Cursor cursor) {
        return cursor.handover().isClosed()
                || (cursor.handover().isHeldBack() && cursor.handover().hasChunk());
    }

    /**
     * A reader that is merely slow stops the whole fetcher. Pausing only the partitions that are full
     * would send a fetch for the others alone, which may wait long for nothing.
     */
    private boolean waitsForReader() {
        int queued = 0;
        boolean allPaused = true;
        for (Cursor cursor : cursors.values()) {
            if (!shouldPause(cursor)) {
                allPaused = false;
                queued += cursor.handover().weight();
            }
        }
        return allPaused || queued >= Handover.CAPACITY;
    }

    private void assign(TopicConsumer consumer) {
        Map<TopicPartition, Cursor> fresh = new HashMap<>();
        for (Cursor cursor = added.poll(); cursor != null; cursor = added.poll()) {
            fresh.put(cursor.partition, cursor);
            probes.add(cursor.probe);
        }
        cursors.putAll(fresh);
        if (cursors.values().stream().noneMatch(cursor -> cursor.isRestored)) {
            consumer.requireIds(job.maxRejects());
        }
        consumer.assignAlso(fresh.keySet());
        Map<TopicPartition, Long> stops = job.kafka().stopsAtLatest()
                ? topics.offsets(fresh.keySet(), OffsetSpec.latest(), READ_COMMITTED)
                : Map.of();
        fresh.forEach((partition, cursor) -> {
            cursor.handover()
                    .setStop(Math.min(cursor.handover().stop(), stops.getOrDefault(partition, Split.Records.ENDLESS)));
            if (cursor.writer.position() == Split.Records.BEGINNING) {
                consumer.client.seekToBeginning(List.of(partition));
            } else {
                consumer.client.seek(partition, cursor.writer.position());
            }
            advance(cursor, cursor.writer.position());
        });
    }

    private void probeEnds() {
        long now = System.currentTimeMillis();
        probes.forEach(EndProbe::collect);
        if (Math.abs(now - probedAt) >= EndProbe.INTERVAL) {
            probedAt = now;
            EndProbe.ask(probes, topics, now);
        }
    }

    private void fetch(TopicConsumer consumer) {
        boolean anyHeldBack = false;
        for (Cursor cursor : cursors.values()) {
            if (cursor.paused != shouldPause(cursor)) {
                cursor.paused = !cursor.paused;
                consumer.setPaused(cursor.partition, cursor.paused);
            }
            anyHeldBack |= cursor.paused && !cursor.handover().isClosed();
        }
        ConsumerRecords<byte[], byte[]> records;
        try {
            records = consumer.poll(anyHeldBack ? SHORT_POLL : Signal.TIMEOUT_MILLIS);
        } catch (OffsetOutOfRangeException e) {
            e.offsetOutOfRangePartitions().forEach((partition, offset) -> recover(consumer, partition, offset));
            return;
        }
        // Every partition shows that it has records before any is handed on, so that none is passed as idle.
        Map<TopicPartition, OffsetAndMetadata> next = records.nextOffsets();
        next.forEach((partition, offset) -> cursor(partition).probe.reachesAtLeast(offset.offset()));
        long now = System.currentTimeMillis();
        next.forEach((partition, offset) -> {
            Cursor cursor = cursor(partition);
            long stop = cursor.handover().stop();
            cursor.handover().setDrained(false);
            for (ConsumerRecord<byte[], byte[]> record : records.records(partition)) {
                if (record.offset() < stop) {
                    consumer.decode(record, cursor.writer, now);
                }
            }
            advance(cursor, offset.offset());
        });
        cursors.values().forEach(cursor -> noteLag(consumer, cursor));
    }

    private void noteLag(TopicConsumer consumer, Cursor cursor) {
        OptionalLong lag = consumer.client.currentLag(cursor.partition);
        if (lag.isEmpty()) {
            return;
        }
        if (lag.getAsLong() > 0) {
            cursor.probe.reachesAtLeast(cursor.writer.position() + lag.getAsLong());
        } else if (cursor.writer.position() == Split.Records.BEGINNING) {
            advance(cursor, consumer.client.position(cursor.partition));
        }
        cursor.handover().setDrained(lag.getAsLong() <= 0);
    }

    private static void advance(Cursor cursor, long next) {
        long stop = cursor.handover().stop();
        cursor.writer.skipTo(Math.min(next, stop));
        cursor.writer.flush();
        if (cursor.writer.position() >= stop) {
            cursor.handover().close();
        }
    }

    /** Goes on from the partition's first offset only if that skips nothing which this job had yet to read. */
    private void recover(TopicConsumer consumer, TopicPartition partition, long wanted) {
        Cursor cursor = cursor(partition);
        long first = topics.offsets(List.of(partition), OffsetSpec.earliest(), READ_UNCOMMITTED)
                .getOrDefault(partition, 0L);
        if (cursor.writer.position() == Split.Records.BEGINNING || (wanted < first && first <= cursor.seen)) {
            consumer.client.seek(partition, first);
            advance(cursor, first);
            return;
        }
        String loss = wanted < first
                ? "offsets " + wanted + " to " + (first - 1) + " were deleted before this job read them"
                : "it ends before offset " + wanted + ", which this job has reached, so Kafka has lost records";
        throw new UsageException(schema + ", partition "
                + partition.partition() + ": " + loss + ". Rows would be wrong from here on."
                + " To go on with what is left, start without the saved state.");
    }

    private Cursor cursor(TopicPartition partition) {
        return Objects.requireNonNull(cursors.get(partition));
    }

    @Override
    public void commit(List<Split.Records> splits) {
        groupOffsets.commit(splits);
    }

    @Override
    public void close() throws IOException {
        try (topics) {
            super.close();
            groupOffsets.awaitLast();
        }
    }
}
