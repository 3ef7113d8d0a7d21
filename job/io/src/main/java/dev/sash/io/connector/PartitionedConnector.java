package dev.sash.io.connector;

import dev.sash.io.fetch.SplitDiscovery;
import dev.sash.io.schema.Schema;
import org.apache.flink.metrics.MetricGroup;
import org.jspecify.annotations.Nullable;

/** An input whose events or join records come in partitions, which the readers share. Any other is a single split. */
public interface PartitionedConnector extends InputConnector {
    /** The restored partitions are null at a first start. */
    SplitDiscovery discoverSplits(IoSpec job, Schema schema, SplitDiscovery.@Nullable Known restored);

    /** Where a partition's offset is reported. */
    MetricGroup partitionMetrics(MetricGroup input, int partition);
}
