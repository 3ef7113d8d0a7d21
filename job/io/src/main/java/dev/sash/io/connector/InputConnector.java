package dev.sash.io.connector;

import dev.sash.io.fetch.Signal;
import dev.sash.io.fetch.SplitFetcher;
import dev.sash.io.schema.Framing;
import dev.sash.io.schema.Schema;
import java.io.Serializable;
import java.util.List;
import org.apache.flink.metrics.MetricGroup;

/** A place that a job reads. Its {@code toString} is the place as the user writes it; default names digest that text. */
public interface InputConnector extends Serializable {
    Framing framing();

    /** What of it may not change across a restore. Snapshots hold this text. */
    String kind();

    /** Whether it ends by itself, where it ended at the job's start. */
    boolean isBounded(IoSpec job);

    /** One for each reader that has a split of the input. */
    SplitFetcher createFetcher(IoSpec job, Schema schema, Signal toReader, MetricGroup metrics);

    /** The fields that all of its records have, or none if they cannot be known before the job runs. */
    List<String> columns(Schema schema);

    /** Whether it can tell that no earlier run of the job has completed a checkpoint. */
    default boolean showsNoCheckpoint(IoSpec job) {
        return false;
    }
}
