package dev.sash.io.connector.kafka;

import dev.sash.io.connector.KafkaSpec;
import java.io.Serializable;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.lineage.DefaultKafkaDatasetFacet;
import org.apache.flink.connector.kafka.lineage.DefaultKafkaDatasetIdentifier;
import org.apache.flink.connector.kafka.lineage.KafkaDatasetFacet;
import org.apache.flink.connector.kafka.lineage.KafkaDatasetFacetProvider;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.sink.TransactionNamingStrategy;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Where one of a job's sinks writes. It holds no secret.
 *
 * @param role {@link #ROWS} or {@link #REJECTS}
 * @param topic empty if this output does not go to Kafka now, though it may have before a restore
 */
record Destination(KafkaSpec kafka, String jobName, String role, String topic) implements Serializable {
    static final String ROWS = "rows";
    static final String REJECTS = "rejects";

    boolean isInUse() {
        return !topic.isEmpty();
    }

    /** For messages. */
    String description() {
        return isInUse() ? "the " + role + " in kafka:" + topic : "the former topic of the " + role;
    }

    /**
     * Flink's sink aborts every open transaction whose id begins with its prefix. No part of this one can hold a
     * colon, so no sink's prefix begins another's.
     */
    String transactionPrefix() {
        return URLEncoder.encode(jobName, StandardCharsets.UTF_8) + ":" + role + ":" + topic + ":";
    }

    /** Flink's Kafka sink. It serializes its properties, so it must not enter the job graph. */
    KafkaSink<Message> flinkSink(Properties properties) {
        return KafkaSink.<Message>builder()
                .setKafkaProducerConfig(properties)
                .setRecordSerializer(new Records(topic))
                .setDeliveryGuarantee(
                        kafka.exactlyOnce() ? DeliveryGuarantee.EXACTLY_ONCE : DeliveryGuarantee.AT_LEAST_ONCE)
                .setTransactionalIdPrefix(transactionPrefix())
                .setTransactionNamingStrategy(TransactionNamingStrategy.POOLING)
                .build();
    }

    /** Flink's Kafka sink with no brokers, for its serializers and its place in the topology. */
    KafkaSink<Message> offlineFlinkSink() {
        Properties none = new Properties();
        none.setProperty(ProducerConfig.BOOTSTRAP_SERVERS_CONFIG, "");
        return flinkSink(none);
    }

    /** Asks the brokers how many bytes of key and value a record may have. */
    int largestMessage() {
        try (Admin admin = KafkaClients.admin(kafka)) {
            return KafkaClients.untilAnswered(description(), () -> ProducerSettings.forTopic(kafka, topic, admin))
                    .largestMessage();
        }
    }

    private record Records(String topic) implements KafkaRecordSerializationSchema<Message>, KafkaDatasetFacetProvider {
        /** The producer stamps the wall time: under an event's time, retention would delete a backfill at once. */
        @Override
        public ProducerRecord<byte[], byte[]> serialize(Message message, KafkaSinkContext context, Long timestamp) {
            return new ProducerRecord<>(topic, message.key, message.value);
        }

        @Override
        public Optional<KafkaDatasetFacet> getKafkaDatasetFacet() {
            return Optional.of(new DefaultKafkaDatasetFacet(DefaultKafkaDatasetIdentifier.ofTopics(List.of(topic))));
        }
    }
}
