package dev.sash.io.connector.kafka;

import dev.sash.core.record.Origin;
import dev.sash.core.spec.UsageException;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.decode.MessageDecoder;
import dev.sash.io.fetch.HandoverWriter;
import dev.sash.io.schema.Schema;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.Properties;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicAuthorizationException;

/** A fetcher's consumer of one topic, with the decoder for its records. */
final class TopicConsumer implements AutoCloseable {
    private static final byte[] NO_BYTES = {};

    final Consumer<byte[], byte[]> client;

    private final String topic;
    private final MessageDecoder decoder;

    TopicConsumer(IoSpec job, String topic, Schema schema) {
        this.topic = topic;
        decoder = new MessageDecoder(schema);
        client = new KafkaConsumer<>(properties(job));
    }

    private static Properties properties(IoSpec job) {
        Properties properties = KafkaClients.consumer(job.kafka(), job.name());
        // Offsets come from checkpoints alone, so this client needs no group and must never pick an offset itself.
        properties.remove(ConsumerConfig.GROUP_ID_CONFIG);
        properties.setProperty(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
        // A partition that is resumed waits for the fetch that is under way, even if that one brings nothing.
        properties.putIfAbsent(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, "200");
        properties.putIfAbsent(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, "8388608");
        properties.putIfAbsent(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, "4096");
        properties.putIfAbsent(ConsumerConfig.RECEIVE_BUFFER_CONFIG, "-1"); // The system then sizes it to the link.
        return properties;
    }

    /** Adds partitions, which the caller must then seek in. */
    void assignAlso(Collection<TopicPartition> partitions) {
        Set<TopicPartition> all = new HashSet<>(client.assignment());
        all.addAll(partitions);
        client.assign(all);
    }

    void setPaused(TopicPartition partition, boolean paused) {
        if (paused) {
            client.pause(Set.of(partition));
        } else {
            client.resume(Set.of(partition));
        }
    }

    ConsumerRecords<byte[], byte[]> poll(long millis) {
        try {
            return client.poll(Duration.ofMillis(millis));
        } catch (TopicAuthorizationException e) {
            throw new UsageException("The Kafka user of this job may not read the topic " + topic + ".", e);
        }
    }

    void requireIds(int events) {
        decoder.requireIds(events);
    }

    /** A record advances the watermark to at most its Kafka timestamp or the wall clock, whichever is earlier. */
    void decode(ConsumerRecord<byte[], byte[]> record, HandoverWriter writer, long now) {
        byte[] value = record.value();
        Origin origin = Origin.kafka(topic, record.partition(), record.offset(), value == null ? NO_BYTES : value);
        long latestTime = record.timestamp() < 0 ? now : Math.min(now, record.timestamp());
        writer.add(decoder.decode(value, record.key(), record.timestamp(), origin, now), record.offset(), latestTime);
    }

    @Override
    public void close() {
        Thread.interrupted(); // The interrupt that ended the fetcher would also cut the closing short.
        client.close(CloseOptions.timeout(Duration.ZERO));
    }
}
