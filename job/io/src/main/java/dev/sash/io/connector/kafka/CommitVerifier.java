package dev.sash.io.connector.kafka;

import dev.sash.io.connector.KafkaSpec;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks in the topic for a transaction's last record, which is committed if and only if all of them are. */
final class CommitVerifier {
    private static final Logger LOG = LoggerFactory.getLogger(CommitVerifier.class);
    private static final Duration POLL = Duration.ofMillis(100);
    private static final int POLLS_BETWEEN_NOTES = 300;

    private CommitVerifier() {}

    /** Under {@code READ_COMMITTED}, this waits until every older transaction in the partition has ended. */
    static boolean isVisible(KafkaSpec kafka, Receipt receipt, IsolationLevel isolation) {
        TopicPartition partition = receipt.partition();
        try (KafkaConsumer<byte[], byte[]> consumer = consumer(kafka, isolation)) {
            if (consumer.partitionsFor(partition.topic()).size() <= partition.partition()) {
                return false;
            }
            consumer.assign(List.of(partition));
            if (isolation == IsolationLevel.READ_UNCOMMITTED
                    && consumer.endOffsets(List.of(partition)).getOrDefault(partition, 0L) <= receipt.offset()) {
                return false;
            }
            consumer.seek(partition, receipt.offset());
            for (int polls = 1; consumer.position(partition) <= receipt.offset(); polls++) {
                for (ConsumerRecord<byte[], byte[]> found : consumer.poll(POLL)) {
                    if (found.offset() == receipt.offset()) {
                        return found.timestamp() == receipt.timestamp();
                    }
                }
                if (polls % POLLS_BETWEEN_NOTES == 0) {
                    LOG.warn("The restore waits for an open transaction in {} to end.", partition);
                }
            }
            return false;
        } catch (OffsetOutOfRangeException deleted) {
            return false;
        }
    }

    /** A consumer with no group, which never picks an offset itself. */
    static KafkaConsumer<byte[], byte[]> consumer(KafkaSpec kafka, IsolationLevel isolation) {
        Properties properties = KafkaClients.consumer(kafka, "");
        properties.remove(ConsumerConfig.GROUP_ID_CONFIG);
        properties.setProperty(ConsumerConfig.ISOLATION_LEVEL_CONFIG, isolation.toString());
        properties.setProperty(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
        properties.setProperty(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, Long.toString(POLL.toMillis()));
        return new KafkaConsumer<>(properties);
    }
}
