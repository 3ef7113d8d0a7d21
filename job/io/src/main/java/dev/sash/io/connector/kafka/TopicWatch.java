package dev.sash.io.connector.kafka;

import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;

import dev.sash.core.record.Input;
import dev.sash.core.spec.UsageException;
import dev.sash.io.connector.KafkaSpec;
import dev.sash.io.fetch.Split;
import dev.sash.io.fetch.SplitDiscovery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the partitions of an input topic. */
public final class TopicWatch implements SplitDiscovery {
    private static final Logger LOG = LoggerFactory.getLogger(TopicWatch.class);

    private final KafkaSpec kafka;
    private final String name;
    private final Input input;
    private final Topics topics;
    private @Nullable Known known;
    private boolean looked;

    TopicWatch(KafkaSpec kafka, String name, Input input, @Nullable Known restored) {
        this.kafka = kafka;
        this.name = name;
        this.input = input;
        known = restored;
        topics = new Topics(kafka);
    }

    @Override
    public @Nullable Findings look() {
        List<Split> splits = new ArrayList<>();
        try {
            Known now = survey(known, splits);
            boolean news = !looked || !now.equals(known);
            looked = true;
            known = now;
            return news ? new Findings(now, splits) : null;
        } catch (RetriableException e) {
            LOG.warn(
                    "Kafka cannot describe the input topic {}. Sash waits, and so does its clock: {}",
                    name,
                    e.toString());
            return null;
        }
    }

    private Known survey(@Nullable Known before, List<Split> splits) {
        TopicDescription topic = topics.describe(name);
        List<TopicPartition> partitions = Topics.partitionsOf(topic);
        if (before == null) {
            return new Known(topic.topicId().toString(), partitions.size(), begin(partitions, splits));
        }
        Uuid storedId = Uuid.fromString(before.topicId());
        if (Topics.differ(storedId, topic.topicId())) {
            throw new UsageException("--" + input.label() + " kafka:" + name
                    + " is not the topic that this job has been reading: it is another one, or was deleted and created"
                    + " again. The saved offsets do not apply to it, so start without the saved state.");
        }
        int count = looked && kafka.stopsAtLatest()
                ? before.partitions()
                : Math.max(before.partitions(), partitions.size());
        for (int added = before.partitions(); added < count; added++) {
            splits.add(Split.Records.unread(input, added, Split.Records.BEGINNING, before.start()));
        }
        Uuid id = storedId.equals(Uuid.ZERO_UUID) ? topic.topicId() : storedId;
        return new Known(id.toString(), count, before.start());
    }

    /** Makes the splits of a first start, and returns the time from which it reads. */
    private long begin(List<TopicPartition> partitions, List<Split> splits) {
        Map<TopicPartition, Long> offsets = startOffsets(partitions);
        Map<TopicPartition, Long> oldest = topics.offsets(partitions, OffsetSpec.earliest(), READ_COMMITTED);
        long now = System.currentTimeMillis();
        long start = Math.min(kafka.start(), now);
        for (TopicPartition partition : partitions) {
            long offset = offsets.getOrDefault(partition, Split.Records.BEGINNING);
            // Where retention has taken what was asked for, only the first record says since when all is there.
            boolean cut = oldest.getOrDefault(partition, 0L) >= Math.max(offset, 1);
            splits.add(Split.Records.unread(input, partition.partition(), offset, cut ? now : start));
        }
        return start;
    }

    private Map<TopicPartition, Long> startOffsets(List<TopicPartition> partitions) {
        if (kafka.start() == KafkaSpec.EARLIEST) {
            return Map.of();
        }
        // The ends come first: a record written between the two questions is then found by the second.
        Map<TopicPartition, Long> offsets = topics.offsets(partitions, OffsetSpec.latest(), READ_COMMITTED);
        if (kafka.start() != KafkaSpec.LATEST) {
            // Kafka gives negative timestamps other meanings.
            OffsetSpec time = OffsetSpec.forTimestamp(Math.max(0, kafka.start()));
            topics.offsets(partitions, time, READ_COMMITTED).forEach((partition, offset) -> {
                if (offset >= 0) {
                    offsets.put(partition, offset);
                }
            });
        }
        return offsets;
    }

    @Override
    public void close() {
        topics.close();
    }
}
