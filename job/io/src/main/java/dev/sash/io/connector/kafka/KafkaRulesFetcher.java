package dev.sash.io.connector.kafka;

import dev.sash.core.record.Origin;
import dev.sash.core.record.RulesMark;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.decode.RulesCheck;
import dev.sash.io.fetch.HandoverWriter;
import dev.sash.io.fetch.Signal;
import dev.sash.io.fetch.SingleSplitFetcher;
import dev.sash.io.fetch.SplitDiscovery;
import dev.sash.io.fetch.UnreadFieldReport;
import dev.sash.io.schema.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.apache.flink.metrics.MetricGroup;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Fetches a rules topic: what it holds at the start, merged by Kafka timestamp, and then each rule as it comes. Rules that
 * the saved state does not know are first read through and checked, so that no misread rule is ever stored.
 */
final class KafkaRulesFetcher extends SingleSplitFetcher {
    private static final Logger LOG = LoggerFactory.getLogger(KafkaRulesFetcher.class);
    private static final byte[] NO_BYTES = {};

    private static final class Cursor {
        final TopicPartition partition;
        final HandoverWriter writer;
        final Queue<ConsumerRecord<byte[], byte[]>> fetched = new ArrayDeque<>();
        final long existingUpTo;
        boolean caughtUp;

        Cursor(TopicPartition partition, HandoverWriter writer, long existingUpTo) {
            this.partition = partition;
            this.writer = writer;
            this.existingUpTo = existingUpTo;
            caughtUp = existingUpTo == 0;
        }
    }

    private final List<Cursor> cursors = new ArrayList<>();
    private final IoSpec job;
    private final String topicName;
    private final RulesCheck check;
    private Map<Integer, Long> seen = Map.of();
    private boolean checking;

    KafkaRulesFetcher(IoSpec job, String topicName, Schema schema, Signal toReader, MetricGroup metrics) {
        super(schema, toReader);
        this.job = job;
        this.topicName = topicName;
        check = new RulesCheck(schema, new UnreadFieldReport(metrics));
    }

    @Override
    protected void read() throws InterruptedException {
        try (Topics topics = new Topics(job.kafka());
                TopicConsumer consumer = new TopicConsumer(job, topicName, schema)) {
            TopicDescription topic = topics.describe(topicName);
            // A topic that had no id when the state was saved is still the same topic, and keeps its fingerprint.
            int source = (hasReadRules(Uuid.ZERO_UUID.hashCode()) ? Uuid.ZERO_UUID : topic.topicId()).hashCode();
            if (!hasReadRules(source)) {
                checkExisting(topic, topics, consumer);
            }
            seen = identifyRules(source);
            load(topic, topics, consumer);
            if (!job.kafka().stopsAtLatest()) {
                follow(topic, topics, consumer);
            }
        }
    }

    private void checkExisting(TopicDescription topic, Topics topics, TopicConsumer consumer)
            throws InterruptedException {
        checking = true;
        check.begin();
        readExisting(topic, topics, consumer);
        check.finish();
        checking = false;
        cursors.clear();
        consumer.client.unsubscribe();
    }

    private void load(TopicDescription topic, Topics topics, TopicConsumer consumer) throws InterruptedException {
        HandoverWriter marks = new HandoverWriter(handover, 0, 0, 0);
        marks.mark(new RulesMark(RulesMark.LIVE, false));
        readExisting(topic, topics, consumer);
        marks.mark(new RulesMark(RulesMark.LIVE, true));
    }

    private void readExisting(TopicDescription topic, Topics topics, TopicConsumer consumer)
            throws InterruptedException {
        // Rules that are committed behind an open transaction exist too, so a job that goes on waits for its end.
        IsolationLevel upTo =
                job.kafka().stopsAtLatest() ? IsolationLevel.READ_COMMITTED : IsolationLevel.READ_UNCOMMITTED;
        assign(topic, topics.offsets(Topics.partitionsOf(topic), OffsetSpec.latest(), upTo), consumer);
        while (!cursors.stream().allMatch(cursor -> cursor.caughtUp)) {
            step(consumer);
        }
    }

    private void follow(TopicDescription topic, Topics topics, TopicConsumer consumer) throws InterruptedException {
        while (true) {
            long lookedAt = System.currentTimeMillis();
            while (Math.abs(System.currentTimeMillis() - lookedAt) < SplitDiscovery.INTERVAL) {
                step(consumer);
            }
            try {
                TopicDescription now = topics.describe(topic.name());
                boolean recreated = Topics.differ(now.topicId(), topic.topicId());
                topic = now.topicId().equals(Uuid.ZERO_UUID) ? topic : now;
                if (recreated) {
                    cursors.clear();
                    seen = identifyRules(now.topicId().hashCode());
                    consumer.client.unsubscribe();
                }
                assign(now, Map.of(), consumer);
            } catch (RetriableException e) {
                LOG.warn("Cannot list the partitions of {}, and will try again: {}", topic.name(), e.toString());
            }
        }
    }

    private void assign(TopicDescription topic, Map<TopicPartition, Long> ends, TopicConsumer consumer) {
        List<TopicPartition> added =
                Topics.partitionsOf(topic).stream().skip(cursors.size()).toList();
        if (added.isEmpty()) {
            return; // To the consumer, no partitions means all of them.
        }
        for (TopicPartition partition : added) {
            int number = partition.partition();
            HandoverWriter writer = new HandoverWriter(handover, number, 0, seen.getOrDefault(number, 0L));
            cursors.add(new Cursor(partition, writer, ends.getOrDefault(partition, 0L)));
        }
        consumer.assignAlso(added);
        consumer.client.seekToBeginning(added);
    }

    private void step(TopicConsumer consumer) throws InterruptedException {
        handover.awaitRoom();
        try {
            fetch(consumer);
        } catch (OffsetOutOfRangeException e) {
            consumer.client.seekToBeginning(e.partitions()); // The rules that exist are those that the topic keeps.
        }
        long now = System.currentTimeMillis();
        for (Cursor next = oldest(); next != null; ) {
            Cursor current = next;
            ConsumerRecord<byte[], byte[]> record = current.fetched.remove();
            Origin origin = Origin.kafka(record.topic(), record.partition(), record.offset(), NO_BYTES);
            check.add(record.value(), record.key(), record.timestamp(), origin);
            if (!checking) {
                consumer.decode(record, current.writer, now);
            }
            next = oldest();
            if (next != current) {
                current.writer.flush();
            }
        }
    }

    private void fetch(TopicConsumer consumer) {
        cursors.forEach(cursor -> consumer.setPaused(cursor.partition, !cursor.fetched.isEmpty()));
        ConsumerRecords<byte[], byte[]> records = consumer.poll(Signal.TIMEOUT_MILLIS);
        for (Cursor cursor : cursors) {
            cursor.fetched.addAll(records.records(cursor.partition));
            // With a lag, the position is known and asking for it does not block.
            cursor.caughtUp = cursor.caughtUp
                    || (consumer.client.currentLag(cursor.partition).isPresent()
                            && consumer.client.position(cursor.partition) >= cursor.existingUpTo);
        }
    }

    /** The partition whose next rule is the oldest; null if there is none, or if an older one may be still unfetched. */
    private @Nullable Cursor oldest() {
        Cursor oldest = null;
        for (Cursor cursor : cursors) {
            ConsumerRecord<byte[], byte[]> head = cursor.fetched.peek();
            if (head == null) {
                if (!cursor.caughtUp) {
                    return null;
                }
            } else if (oldest == null
                    || head.timestamp() < oldest.fetched.element().timestamp()) {
                oldest = cursor;
            }
        }
        return oldest;
    }
}
