package dev.sash.flink.approach.datastream;

import dev.sash.api.types.Batch;
import dev.sash.api.types.RecordTypes;
import dev.sash.api.types.Results;
import dev.sash.core.record.Rule;
import dev.sash.core.row.Row;
import dev.sash.core.row.WindowRow;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.flink.approach.stock.Gates;
import dev.sash.flink.approach.stock.Step;
import dev.sash.flink.spec.JobSpec;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** {@code --approach datastream}: a custom window assigner, {@code intervalJoin}, {@code join} and {@code coGroup}. */
public final class DataStreamApproach {
    private DataStreamApproach() {}

    public static Results compute(DataStream<Batch> batches, JobSpec job) {
        return switch (job.query().pipeline()) {
            case SLIDING -> Gates.windows(batches, job, steps -> sliding(steps, (WindowSpec) job.query()));
            case INTERVAL_JOIN ->
                Gates.join(batches, job, (left, right) -> Joins.interval(left, right, (JoinSpec.Interval) job.query()));
            case WINDOW_JOIN ->
                Gates.join(batches, job, (left, right) -> Joins.window(left, right, (JoinSpec.Window) job.query()));
            case ROLLING, TTL_JOIN ->
                throw new IllegalArgumentException(
                        "the DataStream API has no " + job.query().pipeline().label());
        };
    }

    private static DataStream<Row> sliding(DataStream<Step> steps, WindowSpec spec) {
        return steps.keyBy(Step::key, Types.STRING)
                .process(new AttachLength(spec), Share.TYPE)
                .name("attach length")
                .uid("attach-length")
                .keyBy(Share::key, Types.STRING)
                .window(new OwnLengthWindows(spec))
                .reduce(Share::then, new ToRow(), RecordTypes.ROW)
                .name("windows")
                .uid("own-length-windows");
    }

    private static final class ToRow implements WindowFunction<Share, Row, String, TimeWindow> {
        private static final long serialVersionUID = 1L;

        @Override
        public void apply(String key, TimeWindow window, Iterable<Share> reduced, Collector<Row> out) {
            Share all = reduced.iterator().next();
            if (!all.isEmpty()) {
                boolean partial = window.getStart() < all.completeSince();
                out.collect(new WindowRow(
                        key,
                        Rule.UNNAMED,
                        window.getStart(),
                        window.getEnd(),
                        all.totals(),
                        null,
                        null,
                        partial,
                        false,
                        false));
            }
        }
    }
}
