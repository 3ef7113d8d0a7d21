package dev.sash.io.connector.kafka;
import dev.sash.io.fetch.Split;

import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;

import dev.sash.core.record.Input;
import dev.sash.io.source.EnumeratorState.Known;
import dev.sash.io.connector.InputSpec;
import dev.sash.flink.spec.JobSpec;
import dev.sash.io.connector.KafkaSpec;
import dev.sash.core.spec.UsageException;
import java.util.ArrayList;
import java.util.EnumMap;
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

/** Finds the partitions of the input topics, and where to start in each. It runs beside the enumerator's thread. */
final class TopicWatch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(TopicWatch.class);

    /** The topics that have changed, and splits for the partitions that are new. */
    record Findings(Map<Input, Known> known, List<Split> splits) {}

    private final KafkaSpec kafka;
    private final List<InputSpec> inputs;
    private final Map<Input, Known> known = new EnumMap<>(Input.class);
    private final Topics topics;
    private boolean looked;

    TopicWatch(JobSpec job, List<InputSpec> inputs, Map<Input, Known> restored) {
        this.kafka = job.kafka();
        this.inputs = inputs;
        known.putAll(restored);
        topics = new Topics(kafka);
    }

    /** Null if there is no news. The first look that the brokers answer is always news. */
    @Nullable
    Findings look() {
        Findings findings = new Findings(new EnumMap<>(Input.class), new ArrayList<>());
        try {
            inputs.forEach(input -> survey(input, findings));
        } catch (RetriableException e) {
            LOG.warn("Kafka cannot describe an input topic. Sash waits, and so does its clock: {}", e.toString());
            return null;
        }
        boolean news = !looked || !findings.known.isEmpty();
        looked = true;
        known.putAll(findings.known);
        return news ? findings : null;
    }

    private void survey(InputSpec spec, Findings findings) {
        Input input = spec.input();
        TopicDescription topic = topics.describe(Topics.nameOf(spec));
        List<TopicPartition> partitions = Topics.partitionsOf(topic);
        Known before = known.get(input);
        if (before == null) {
            long start = begin(input, partitions, findings.splits);
            findings.known.put(input, new Known(topic.topicId().toString(), partitions.size(), start));
            return;
        }
        Uuid storedId = Uuid.fromString(before.topicId());
        if (Topics.differ(storedId, topic.topicId())) {
            throw new UsageException("--" + input.label() + " " + spec.location()
                    + " is not the topic that this job has been reading: it is another one, or was deleted and created"
                    + " again. The saved offsets do not apply to it, so start without the saved state.");
        }
        int count = looked && kafka.stopsAtLatest()
                ? before.partitions()
                : Math.max(before.partitions(), partitions.size());
        for (int added = before.partitions(); added < count; added++) {
            findings.splits.add(Split.Records.unread(input, added, Split.Records.BEGINNING, before.start()));
        }
        Uuid id = storedId.equals(Uuid.ZERO_UUID) ? topic.topicId() : storedId;
        Known now = new Known(id.toString(), count, before.start());
        if (!now.equals(before)) {
            findings.known.put(input, now);
        }
    }

    /** Makes the splits of a first start, and returns the time from which it reads. */
    private long begin(Input input, List<TopicPartition> partitions, List<Split> splits) {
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
