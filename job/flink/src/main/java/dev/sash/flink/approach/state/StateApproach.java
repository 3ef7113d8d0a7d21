package dev.sash.flink.approach.state;

import dev.sash.core.row.Row;
import dev.sash.flink.clock.ClockedOperator;
import dev.sash.flink.clock.Shuffle;
import dev.sash.flink.spec.JobSpec;
import dev.sash.flink.wire.Batch;
import dev.sash.flink.wire.Results;
import dev.sash.flink.wire.Wire;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/** {@code --approach state}: a shuffle and one operator. */
public final class StateApproach {
    private StateApproach() {}

    public static Results compute(DataStream<Batch> batches, JobSpec spec) {
        SingleOutputStreamOperator<Row> rows = Shuffle.byKey(batches)
                .transform(spec.query().pipeline().label(), Wire.ROW, new StateOperatorFactory(spec))
                .uid("state");
        return new Results(rows, rows.getSideOutput(ClockedOperator.REJECTS));
    }
}
