package dev.sash.api.operator;

import dev.sash.api.clock.ClockedOperator;
import dev.sash.api.shuffle.Shuffle;
import dev.sash.api.types.Batch;
import dev.sash.api.types.RecordTypes;
import dev.sash.api.types.Results;
import dev.sash.core.row.Row;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/** Adds the engine to a job: a shuffle and one operator. */
public final class StateOperators {
    private StateOperators() {}

    public static Results compute(DataStream<Batch> batches, OperatorSpec spec) {
        SingleOutputStreamOperator<Row> rows = Shuffle.byKey(batches)
                .transform(spec.query().pipeline().label(), RecordTypes.ROW, new StateOperatorFactory(spec))
                .uid("state");
        return new Results(rows, rows.getSideOutput(ClockedOperator.REJECTS));
    }
}
