package dev.sash.flink.approach.stock;

import dev.sash.api.clock.ClockedOperator;
import dev.sash.api.shuffle.Shuffle;
import dev.sash.api.types.Batch;
import dev.sash.api.types.RecordTypes;
import dev.sash.api.types.Results;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.row.Row;
import dev.sash.core.spec.JoinSpec;
import dev.sash.flink.spec.JobSpec;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/** Puts Flink's own operators behind a gate: they get timestamps and watermarks, and nothing late. */
public final class Gates {
    private Gates() {}

    public static Results windows(
            DataStream<Batch> batches, JobSpec job, Function<DataStream<Step>, DataStream<Row>> compute) {
        SingleOutputStreamOperator<Step> steps = gate(batches, new WindowGate(job), Step.TYPE);
        return results(steps, compute.apply(steps));
    }

    /** Records with no key go around the join: they match nothing, and would pile up there as one hot key. */
    public static Results join(
            DataStream<Batch> batches,
            JobSpec job,
            BiFunction<DataStream<JoinRecord>, DataStream<JoinRecord>, DataStream<Row>> compute) {
        JoinSpec spec = (JoinSpec) job.query();
        SingleOutputStreamOperator<JoinRecord> records =
                gate(batches, new JoinGate(job), RecordTypes.item(JoinRecord.class));
        DataStream<Row> keyless = records.filter(
                        record -> record.key().isEmpty() && spec.mode().writesUnmatched(record.isLeft()))
                .name("keyless")
                .map(record -> JoinRows.unmatched(spec, record), RecordTypes.ROW);
        DataStream<Row> joined = compute.apply(side(records, true), side(records, false));
        return results(records, joined.union(keyless));
    }

    private static DataStream<JoinRecord> side(DataStream<JoinRecord> records, boolean left) {
        return records.filter(record -> record.isLeft() == left && !record.key().isEmpty())
                .name(left ? "left" : "right");
    }

    private static <O> SingleOutputStreamOperator<O> gate(
            DataStream<Batch> batches, Gate<O> gate, TypeInformation<O> type) {
        return Shuffle.byKey(batches).transform("gate", type, gate).uid("gate");
    }

    private static Results results(SingleOutputStreamOperator<?> gate, DataStream<Row> rows) {
        Uids.fill(gate, rows);
        return new Results(rows, gate.getSideOutput(ClockedOperator.REJECTS));
    }
}
