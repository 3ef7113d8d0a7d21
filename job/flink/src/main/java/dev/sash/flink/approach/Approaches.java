package dev.sash.flink.approach;

import dev.sash.api.operator.StateOperators;
import dev.sash.api.types.Batch;
import dev.sash.api.types.Results;
import dev.sash.flink.approach.datastream.DataStreamApproach;
import dev.sash.flink.approach.sql.SqlApproach;
import dev.sash.flink.spec.JobSpec;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Hands the job to the approach that its options name. */
public final class Approaches {
    private Approaches() {}

    public static Results compute(DataStream<Batch> batches, JobSpec spec) {
        return switch (spec.approach()) {
            case STATE -> StateOperators.compute(batches, spec.operator());
            case DATASTREAM -> DataStreamApproach.compute(batches, spec);
            case SQL -> SqlApproach.compute(batches, spec);
        };
    }
}
