package dev.sash.io.testing;

import static dev.sash.io.connector.kafka.KafkaClients.answer;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.awaitility.Awaitility;
import org.jspecify.annotations.Nullable;

/** A real Kafka broker in this JVM, on loopback, with stock transaction limits. It creates no topic by itself. */
public final class Broker implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static @Nullable Broker shared;

    private final BrokerServer server;
    private final Admin admin;
    private final KafkaProducer<byte[], byte[]> producer;
    private final AtomicInteger topics = new AtomicInteger();

    /** A broker of its own, with these broker settings, for the caller to close. Most tests want {@link #shared}. */
    public Broker(Map<String, String> settings) {
        server = new BrokerServer(settings);
        admin = Admin.create(client());
        producer = producer(Map.of("linger.ms", "5", "batch.size", "262144", "max.request.size", "8388608"));
    }

    /** The one broker of this JVM, which stops with it. */
    public static synchronized Broker shared() {
        if (shared == null) {
            shared = new Broker(Map.of());
            Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
        }
        return shared;
    }

    /** The value for {@code --kafka.servers}. */
    public String servers() {
        return server.address();
    }

    /** Not to be closed. */
    public Admin admin() {
        return admin;
    }

    /** Creates a topic whose name begins with the stem and is new to this broker, and returns that name. */
    public String topic(String stem, int partitions) {
        return topic(stem, partitions, Map.of());
    }

    public String topic(String stem, int partitions, Map<String, String> settings) {
        String name = stem + "-" + topics.incrementAndGet();
        create(name, partitions, settings);
        return name;
    }

    /** Creates a topic of exactly this name, and waits until it takes records. */
    public void create(String topic, int partitions, Map<String, String> settings) {
        answer(admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1).configs(settings)))
                .all());
        awaitLeaders(topic, partitions);
    }

    public void grow(String topic, int partitions) {
        answer(admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(partitions)))
                .all());
        awaitLeaders(topic, partitions);
    }

    /** Sends values with no key to partition 0, and waits until they are stored. */
    public void send(String topic, String... values) {
        send(topic, 0, Arrays.asList(values));
    }

    /** A null value is a tombstone. */
    public void send(String topic, int partition, List<String> values) {
        send(values.stream()
                .map(value -> new ProducerRecord<byte[], byte[]>(
                        topic, partition, null, value == null ? null : value.getBytes(UTF_8)))
                .toList());
    }

    /** For keys, timestamps and raw bytes. */
    public void send(List<ProducerRecord<byte[], byte[]>> records) {
        List<Future<RecordMetadata>> sent = records.stream().map(producer::send).toList();
        producer.flush();
        sent.forEach(future -> answer(future));
    }

    /** A producer for the caller to close, such as a transactional one. */
    public KafkaProducer<byte[], byte[]> producer(Map<String, String> settings) {
        Properties properties = client();
        properties.putAll(settings);
        return new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** The values that are committed now, in order within each partition. */
    public List<String> values(String topic) {
        return records(topic, IsolationLevel.READ_COMMITTED).stream()
                .map(ConsumerRecord::value)
                .toList();
    }

    /** Waits up to a minute for at least so many committed values, and returns all that there are. */
    public List<String> awaitValues(String topic, int count) {
        return Awaitility.await(count + " committed records in " + topic)
                .pollDelay(Duration.ZERO)
                .atMost(PATIENCE)
                .until(() -> values(topic), values -> values.size() >= count);
    }

    public List<ConsumerRecord<String, String>> records(String topic, IsolationLevel isolation) {
        Properties properties = client();
        properties.put("isolation.level", isolation.toString());
        properties.put("fetch.max.wait.ms", "10");
        properties.put("max.poll.records", "10000");
        try (var consumer = new KafkaConsumer<>(properties, new StringDeserializer(), new StringDeserializer())) {
            List<TopicPartition> partitions =
                    partitions(topic, consumer.partitionsFor(topic).size());
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            List<ConsumerRecord<String, String>> records = new ArrayList<>();
            while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                consumer.poll(Duration.ofMillis(20)).forEach(records::add);
            }
            return records;
        }
    }

    /** Stops the broker and starts it again, with the same address and data. */
    public void restart() {
        outage(() -> {});
    }

    /** Stops the broker, does something while it is down, and starts it again. */
    public void outage(Runnable meanwhile) {
        server.restart(meanwhile);
    }

    /** Adds a listener for SASL over TLS. The first call restarts the broker. */
    public SecuredListener secured() {
        return server.secured();
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
        admin.close(Duration.ZERO);
        server.close();
    }

    private Properties client() {
        Properties properties = new Properties();
        properties.put("bootstrap.servers", servers());
        properties.put("retry.backoff.ms", "10");
        properties.put("enable.metrics.push", "false");
        return properties;
    }

    private void awaitLeaders(String topic, int count) {
        for (TopicPartition partition : partitions(topic, count)) {
            Awaitility.await("a leader of " + partition)
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(10))
                    .atMost(PATIENCE)
                    .ignoreExceptions()
                    .until(() -> !answer(admin.listOffsets(Map.of(partition, OffsetSpec.latest()))
                                    .all())
                            .isEmpty());
        }
    }

    private static List<TopicPartition> partitions(String topic, int count) {
        return IntStream.range(0, count)
                .mapToObj(partition -> new TopicPartition(topic, partition))
                .toList();
    }
}
