package dev.sash.io.source;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.MetricGroup;

/**
 * Gives each partition the offset gauge of Flink's own Kafka source. The autoscaler counts these names, and picks a
 * parallelism that divides their number. The rules' partitions have none, since one subtask reads them all.
 */
final class OffsetGauges {
    private final Map<Partition, AtomicLong> lastRead = new HashMap<>();

    void register(MetricGroup input, String topic, int number, Partition partition) {
        AtomicLong offset = new AtomicLong(-1);
        lastRead.put(partition, offset);
        input.addGroup("KafkaSourceReader")
                .addGroup("topic", topic)
                .addGroup("partition", String.valueOf(number))
                .gauge("currentOffset", (Gauge<Long>) offset::get);
    }

    /** Called on the task's thread, since only that may read a partition. */
    void update() {
        lastRead.forEach(
                (partition, offset) -> offset.set(Math.max(partition.snapshot().seen() - 1, -1)));
    }
}
