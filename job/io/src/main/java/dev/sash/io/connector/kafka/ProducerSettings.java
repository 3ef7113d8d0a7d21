package dev.sash.io.connector.kafka;

import static dev.sash.io.connector.kafka.KafkaClients.answer;

import dev.sash.core.spec.UsageException;
import dev.sash.io.connector.KafkaSpec;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.record.DefaultRecord;
import org.apache.kafka.common.record.DefaultRecordBatch;

/** A producer's properties, fitted to its topic. What {@code --kafka.config} sets wins, unless it could lose rows or end the job. */
final class ProducerSettings {
    /** A stock broker's {@code message.max.bytes}, for a user who may not read the topic's. */
    private static final int STOCK_MESSAGE_BYTES = 1024 * 1024 + 12;

    /** What the producer adds to a key and a value when it estimates a record's size, with the lengths' varints. */
    private static final int FRAMING_BYTES =
            DefaultRecordBatch.RECORD_BATCH_OVERHEAD + DefaultRecord.MAX_RECORD_OVERHEAD + 11;

    private static final int BUFFER_BYTES = 32 * 1024 * 1024;
    private static final int LARGEST_BATCH = 256 * 1024;
    private static final int SMALLEST_BATCH = 16 * 1024;
    private static final String NO_LIMIT = Integer.toString(Integer.MAX_VALUE);

    private final Properties properties;

    private ProducerSettings(Properties properties) {
        this.properties = properties;
    }

    /** Settings that need no look at a topic: enough to finish a transaction. */
    static ProducerSettings of(KafkaSpec kafka) {
        Properties properties = KafkaClients.common(kafka);
        properties.putIfAbsent(
                ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, Long.toString(KafkaSpec.TRANSACTION_TIMEOUT.toMillis()));
        properties.putIfAbsent(ProducerConfig.BUFFER_MEMORY_CONFIG, Integer.toString(BUFFER_BYTES));
        // Rows in a transaction are invisible until the checkpoint, so waiting for full batches delays nobody.
        properties.putIfAbsent(ProducerConfig.LINGER_MS_CONFIG, kafka.exactlyOnce() ? "100" : "10");
        properties.setProperty(ProducerConfig.ACKS_CONFIG, "all");
        properties.setProperty(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, "true");
        // A producer cannot go on after a timeout, so it waits for the brokers however long they are away.
        properties.setProperty(ProducerConfig.MAX_BLOCK_MS_CONFIG, NO_LIMIT);
        properties.setProperty(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, NO_LIMIT);
        properties.setProperty(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, NO_LIMIT);
        properties.remove(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG);
        properties.remove(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG);
        properties.remove(ProducerConfig.TRANSACTIONAL_ID_CONFIG);
        return new ProducerSettings(properties);
    }

    /** Asks the brokers for the topic's limits. */
    static ProducerSettings forTopic(KafkaSpec kafka, String topic, Admin admin) {
        ProducerSettings settings = of(kafka);
        int partitions = answer(admin.describeTopics(List.of(topic)).allTopicNames())
                .values()
                .iterator()
                .next()
                .partitions()
                .size();
        Optional<Integer> topicLimit = KafkaClients.settings(
                        admin, new ConfigResource(ConfigResource.Type.TOPIC, topic))
                .map(config -> config.get(TopicConfig.MAX_MESSAGE_BYTES_CONFIG))
                .map(entry -> Integer.valueOf(entry.value()));
        long buffer = settings.number(ProducerConfig.BUFFER_MEMORY_CONFIG);
        long largest = Math.min(topicLimit.orElse(STOCK_MESSAGE_BYTES), buffer);
        settings.setAtMost(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, largest, largest);
        // Each partition takes a whole batch from the buffer, and a batch over the topic's limit is refused.
        long batch = Math.max(SMALLEST_BATCH, Math.min(LARGEST_BATCH, buffer / 2 / partitions));
        settings.setAtMost(ProducerConfig.BATCH_SIZE_CONFIG, batch, largest);
        return settings;
    }

    long transactionTimeout() {
        return number(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG);
    }

    Properties properties() {
        return properties;
    }

    /** The most bytes of key and value together that both the producer and the topic take. */
    int largestMessage() {
        return (int) number(ProducerConfig.MAX_REQUEST_SIZE_CONFIG) - FRAMING_BYTES;
    }

    private void setAtMost(String name, long byDefault, long limit) {
        long wanted = properties.containsKey(name) ? number(name) : byDefault;
        properties.setProperty(name, Long.toString(Math.min(wanted, limit)));
    }

    private long number(String name) {
        String text = properties.getProperty(name, "").strip();
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw new UsageException("--kafka.config: " + name + " must be a whole number, not '" + text + "'.", e);
        }
    }
}
