package dev.sash.flink.approach.datastream;

import dev.sash.api.types.RecordTypes;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.row.Row;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.flink.approach.stock.JoinRows;
import java.time.Duration;
import org.apache.flink.api.common.functions.CoGroupFunction;
import org.apache.flink.api.common.functions.JoinFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.util.Collector;
import org.apache.flink.util.Preconditions;

/** The joins of the DataStream API. */
final class Joins {
    private Joins() {}

    static DataStream<Row> interval(DataStream<JoinRecord> left, DataStream<JoinRecord> right, JoinSpec.Interval spec) {
        Preconditions.checkArgument(spec.mode() == JoinMode.INNER, "intervalJoin is inner only");
        return left.keyBy(JoinRecord::key, Types.STRING)
                .intervalJoin(right.keyBy(JoinRecord::key, Types.STRING))
                .between(Duration.ofMillis(spec.lower()), Duration.ofMillis(spec.upper()))
                .process(new Pairs(spec), RecordTypes.ROW)
                .uid("interval-join");
    }

    static DataStream<Row> window(DataStream<JoinRecord> left, DataStream<JoinRecord> right, JoinSpec.Window spec) {
        TumblingEventTimeWindows windows = TumblingEventTimeWindows.of(
                Duration.ofMillis(spec.length()), Duration.ofMillis(Math.floorMod(spec.offset(), spec.length())));
        if (spec.mode() == JoinMode.INNER) {
            return left.join(right)
                    .where(JoinRecord::key, Types.STRING)
                    .equalTo(JoinRecord::key, Types.STRING)
                    .window(windows)
                    .apply(new Pairs(spec), RecordTypes.ROW)
                    .uid("window-join");
        }
        return left.coGroup(right)
                .where(JoinRecord::key, Types.STRING)
                .equalTo(JoinRecord::key, Types.STRING)
                .window(windows)
                .apply(new OuterJoin(spec), RecordTypes.ROW)
                .uid("window-join");
    }

    private static final class Pairs extends ProcessJoinFunction<JoinRecord, JoinRecord, Row>
            implements JoinFunction<JoinRecord, JoinRecord, Row> {
        private static final long serialVersionUID = 1L;

        private final JoinSpec spec;

        Pairs(JoinSpec spec) {
            this.spec = spec;
        }

        @Override
        public Row join(JoinRecord left, JoinRecord right) {
            return JoinRows.pair(spec, left, right);
        }

        @Override
        public void processElement(JoinRecord left, JoinRecord right, Context context, Collector<Row> out) {
            // Flink has compared milliseconds. At a bound, the digits after those decide.
            JoinSpec.Interval bounds = (JoinSpec.Interval) spec;
            long gap = right.time() - left.time();
            if ((gap > bounds.lower() || right.nanos() >= left.nanos())
                    && (gap < bounds.upper() || right.nanos() <= left.nanos())) {
                out.collect(join(left, right));
            }
        }
    }

    /** Within a key's window every record matches every record of the other side, so all are matched or none is. */
    private record OuterJoin(JoinSpec spec) implements CoGroupFunction<JoinRecord, JoinRecord, Row> {
        @Override
        public void coGroup(Iterable<JoinRecord> lefts, Iterable<JoinRecord> rights, Collector<Row> out) {
            boolean hasLeft = lefts.iterator().hasNext();
            if (hasLeft && rights.iterator().hasNext()) {
                if (spec.mode().writesPairs()) {
                    lefts.forEach(left -> rights.forEach(right -> out.collect(JoinRows.pair(spec, left, right))));
                }
            } else if (spec.mode().writesUnmatched(hasLeft)) {
                (hasLeft ? lefts : rights).forEach(record -> out.collect(JoinRows.unmatched(spec, record)));
            }
        }
    }
}
