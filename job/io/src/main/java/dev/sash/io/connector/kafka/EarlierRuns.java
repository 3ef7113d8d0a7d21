package dev.sash.io.connector.kafka;

import static dev.sash.io.connector.kafka.KafkaClients.answer;

import dev.sash.io.connector.IoSpec;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What Kafka remembers of earlier runs under a job's name. A transactional id alone proves little: it is made at the
 * start, and each checkpoint resets its state. The consumer group gets offsets only once a checkpoint has completed.
 */
public final class EarlierRuns {
    private static final Logger LOG = LoggerFactory.getLogger(EarlierRuns.class);
    private static final Duration POLL = Duration.ofMillis(100);

    private EarlierRuns() {}

    /** The metadata of the job's group offsets: the topic of its rows, if they go to one. */
    static String offsetMetadata(IoSpec spec) {
        return spec.output() instanceof KafkaConnector output ? output.toString() : "";
    }

    static boolean haveCommittedTo(KafkaConnector output, IoSpec spec) {
        if (!hasHadRecords(output, spec, IsolationLevel.READ_UNCOMMITTED)) {
            return false;
        }
        List<TransactionListing> transactions = transactions(output, spec);
        return transactions.stream().map(TransactionListing::state).anyMatch(Recovery.COMMITTED::contains)
                || (mayHaveCheckpointedInto(output, spec, !transactions.isEmpty())
                        && hasHadRecords(output, spec, IsolationLevel.READ_COMMITTED));
    }

    private static boolean mayHaveCheckpointedInto(KafkaConnector output, IoSpec spec, boolean hasTransactionalIds) {
        if (!readsTopic(spec)) {
            return hasTransactionalIds || !spec.kafka().exactlyOnce();
        }
        // Offsets with no metadata, as 0.1.0 commits them, may belong to any output.
        return groupOffsets(spec).stream()
                .map(OffsetAndMetadata::metadata)
                .anyMatch(topic -> hasTransactionalIds || topic.isEmpty() || topic.equals(output.toString()));
    }

    private static boolean readsTopic(IoSpec spec) {
        return spec.timedInputs().anyMatch(input -> input.connector() instanceof KafkaConnector);
    }

    /** Those past the start of a partition: a job that has read nothing has written nothing. */
    static List<OffsetAndMetadata> groupOffsets(IoSpec spec) {
        String group = KafkaClients.group(spec);
        return EarlierRuns.<OffsetAndMetadata>list(
                        spec,
                        "the offsets of the group " + group,
                        admin -> admin.listConsumerGroupOffsets(group)
                                .partitionsToOffsetAndMetadata()
                                .thenApply(Map::values))
                .stream()
                .filter(Objects::nonNull)
                .filter(committed -> committed.offset() > 0)
                .toList();
    }

    private static List<TransactionListing> transactions(KafkaConnector output, IoSpec spec) {
        String prefix =
                new Destination(spec.kafka(), spec.name(), Destination.ROWS, output.topic()).transactionPrefix();
        return EarlierRuns.<TransactionListing>list(
                        spec, "transactions", admin -> admin.listTransactions().all())
                .stream()
                .filter(listing -> listing.transactionalId().startsWith(prefix))
                .toList();
    }

    /** A job that may not read its group or list its transactions cannot have written them either. */
    private static <T> Collection<T> list(IoSpec spec, String what, Function<Admin, Future<Collection<T>>> call) {
        try (Admin admin = KafkaClients.admin(spec.kafka())) {
            return answer(call.apply(admin));
        } catch (AuthorizationException | UnsupportedVersionException e) {
            LOG.warn("Kafka does not list {}, so a start with no state may go unnoticed: {}", what, e.toString());
            return List.of();
        }
    }

    /** Records that retention has deleted count: consumers have read them. */
    private static boolean hasHadRecords(KafkaConnector output, IoSpec spec, IsolationLevel isolation) {
        try (KafkaConsumer<byte[], byte[]> consumer = CommitVerifier.consumer(spec.kafka(), isolation)) {
            List<TopicPartition> partitions = consumer.partitionsFor(output.topic()).stream()
                    .map(info -> new TopicPartition(info.topic(), info.partition()))
                    .toList();
            if (consumer.beginningOffsets(partitions).values().stream().anyMatch(first -> first > 0)) {
                return true;
            }
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            consumer.assign(partitions);
            partitions.forEach(partition -> consumer.seek(partition, 0));
            while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                if (!consumer.poll(POLL).isEmpty()) {
                    return true;
                }
            }
            return false;
        }
    }
}
