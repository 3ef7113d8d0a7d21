package dev.sash.io.connector.kafka;

import dev.sash.api.types.Results;
import dev.sash.core.record.Input;
import dev.sash.core.record.Reject;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.connector.OutputConnector;
import dev.sash.io.connector.PartitionedConnector;
import dev.sash.io.fetch.Signal;
import dev.sash.io.fetch.SplitDiscovery;
import dev.sash.io.fetch.SplitFetcher;
import dev.sash.io.format.Formats;
import dev.sash.io.schema.Framing;
import dev.sash.io.schema.Schema;
import java.util.List;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.jspecify.annotations.Nullable;

/** {@code kafka:TOPIC}. */
public record KafkaConnector(String topic) implements PartitionedConnector, OutputConnector {
    @Override
    public Framing framing() {
        return Framing.MESSAGES;
    }

    @Override
    public String kind() {
        return toString();
    }

    @Override
    public boolean isBounded(IoSpec job) {
        return job.kafka().stopsAtLatest();
    }

    @Override
    public SplitDiscovery discoverSplits(IoSpec job, Schema schema, SplitDiscovery.@Nullable Known restored) {
        return new TopicWatch(job.kafka(), topic, schema.input(), restored);
    }

    @Override
    public SplitFetcher createFetcher(IoSpec job, Schema schema, Signal toReader, MetricGroup metrics) {
        return schema.input() == Input.RULES
                ? new KafkaRulesFetcher(job, topic, schema, toReader, metrics)
                : new KafkaFetcher(job, topic, schema, toReader);
    }

    /** As in Flink's own Kafka source. The autoscaler counts these names, and picks a parallelism that divides their number. */
    @Override
    public MetricGroup partitionMetrics(MetricGroup input, int partition) {
        return input.addGroup("KafkaSourceReader")
                .addGroup("topic", topic)
                .addGroup("partition", String.valueOf(partition));
    }

    @Override
    public List<String> columns(Schema schema) {
        return Formats.ofStream(schema).hasColumns() ? schema.columns() : List.of();
    }

    @Override
    public boolean showsNoCheckpoint(IoSpec job) {
        return EarlierRuns.groupOffsets(job).isEmpty();
    }

    @Override
    public DataStream<Reject> writeRows(Results results, IoSpec job) {
        return KafkaOutputs.writeRows(results, job);
    }

    @Override
    public void writeRejects(DataStream<Reject> rejects, IoSpec job) {
        KafkaOutputs.writeRejects(rejects, job);
    }

    @Override
    public boolean hasRowsOf(IoSpec job) {
        return EarlierRuns.haveCommittedTo(this, job);
    }

    /** Where the rejects go unless the user says otherwise. */
    public KafkaConnector rejectsTopic() {
        return new KafkaConnector(topic + ".rejects");
    }

    @Override
    public String toString() {
        return "kafka:" + topic;
    }
}
