package dev.sash.io.connector.kafka;

import static java.util.stream.Collectors.toMap;

import dev.sash.io.connector.KafkaSpec;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/** What the source asks of the brokers besides records. Any thread may call it. A call outlasts an outage. */
public final class Topics implements AutoCloseable {
    private static final int DESCRIBE_TIMEOUT = 15_000;

    private final Admin admin;

    Topics(KafkaSpec kafka) {
        admin = KafkaClients.admin(kafka);
    }

    /** Whether two ids name different topics. Zero names none: it comes from a broker that keeps no ids. */
    static boolean differ(Uuid one, Uuid other) {
        return !one.equals(other) && !one.equals(Uuid.ZERO_UUID) && !other.equals(Uuid.ZERO_UUID);
    }

    static List<TopicPartition> partitionsOf(TopicDescription topic) {
        return IntStream.range(0, topic.partitions().size())
                .mapToObj(partition -> new TopicPartition(topic.name(), partition))
                .toList();
    }

    TopicDescription describe(String topic) {
        DescribeTopicsOptions options = new DescribeTopicsOptions().timeoutMs(DESCRIBE_TIMEOUT);
        return await(() ->
                admin.describeTopics(List.of(topic), options).allTopicNames().thenApply(all -> all.get(topic)));
    }

    /** Under {@code READ_COMMITTED} the latest offset is that of the first open transaction, if there is one. */
    ListOffsetsResult ask(Collection<TopicPartition> partitions, OffsetSpec which, IsolationLevel isolation) {
        return admin.listOffsets(
                partitions.stream().collect(toMap(partition -> partition, partition -> which)),
                new ListOffsetsOptions(isolation));
    }

    Map<TopicPartition, Long> offsets(
            Collection<TopicPartition> partitions, OffsetSpec which, IsolationLevel isolation) {
        return await(() -> ask(partitions, which, isolation).all()).entrySet().stream()
                .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().offset()));
    }

    KafkaFuture<Void> commit(String group, Map<TopicPartition, OffsetAndMetadata> offsets) {
        return admin.alterConsumerGroupOffsets(group, offsets).all();
    }

    private static <T> T await(Supplier<KafkaFuture<T>> call) {
        return KafkaClients.untilAnswered("the input topics", () -> KafkaClients.answer(call.get()));
    }

    /** Gives up any call that is under way. */
    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
