package dev.sash.flink.approach.sql;

import dev.sash.api.types.Batch;
import dev.sash.api.types.RecordTypes;
import dev.sash.api.types.Results;
import dev.sash.core.bytes.Utf8;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.record.Rule;
import dev.sash.core.row.JoinRow;
import dev.sash.core.row.WindowRow;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.value.Amount;
import dev.sash.flink.approach.stock.Gates;
import dev.sash.flink.approach.stock.JoinRows;
import dev.sash.flink.approach.stock.Step;
import dev.sash.flink.spec.JobSpec;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** {@code --approach sql}: runs a pipeline's {@code .sql} resources on Flink's planner. */
public final class SqlApproach {
    private SqlApproach() {}

    public static Results compute(DataStream<Batch> batches, JobSpec job) {
        if (job.query() instanceof WindowSpec spec) {
            return Gates.windows(
                    batches,
                    job,
                    steps -> spec.pipeline() == Pipeline.ROLLING ? rolling(steps, spec) : sliding(steps, spec));
        }
        return Gates.join(batches, job, (left, right) -> join(left, right, (JoinSpec) job.query()));
    }

    private static DataStream<dev.sash.core.row.Row> rolling(DataStream<Step> steps, WindowSpec spec) {
        StreamTableEnvironment tables = Tables.ofWindows(steps);
        Table pairs = Script.named("rolling-pairs")
                .number("default_ms", spec.window())
                .interval("max_window", spec.maxWindow())
                .query(tables);
        Tables.add(tables, "pairs", MoveTime.undoDelay(tables.toDataStream(pairs), spec.maxWindow()));
        return tables.toDataStream(Script.named("rolling-totals").query(tables))
                .map(
                        row -> windowRow(
                                row,
                                new Amount(number(row, "units"), number(row, "attos")),
                                Utf8.ofNullable(row.getFieldAs("kept"))),
                        RecordTypes.ROW);
    }

    private static DataStream<dev.sash.core.row.Row> sliding(DataStream<Step> steps, WindowSpec spec) {
        StreamTableEnvironment tables = Tables.ofWindows(steps);
        tables.createTemporarySystemFunction("HOP_BY_RULE", new HopByRule(spec));
        tables.createTemporaryView("hops", Script.named("sliding-hops").query(tables));
        return tables.toDataStream(Script.named("sliding-totals").query(tables))
                .map(row -> windowRow(row, null, null), RecordTypes.ROW);
    }

    private static DataStream<dev.sash.core.row.Row> join(
            DataStream<JoinRecord> left, DataStream<JoinRecord> right, JoinSpec spec) {
        StreamTableEnvironment tables = Tables.ofJoin(left, right);
        Table joined = joinScript(spec).query(tables);
        // toDataStream refuses a plan that revises its rows, which only the regular join may do.
        DataStream<Row> rows =
                spec instanceof JoinSpec.Ttl ? tables.toChangelogStream(joined) : tables.toDataStream(joined);
        return rows.map(row -> joinRow(spec, row), RecordTypes.ROW);
    }

    private static JoinRow joinRow(JoinSpec spec, Row row) {
        String left = row.getFieldAs("left_content");
        String right = row.getFieldAs("right_content");
        return JoinRows.of(
                spec,
                row.getFieldAs("key"),
                number(row, "time_ms"),
                Content.json(left),
                Content.json(right),
                row.getKind() == RowKind.DELETE,
                (left == null || right == null) && Content.partnersMayBeUnread(left == null ? right : left));
    }

    private static Script joinScript(JoinSpec spec) {
        Script script = Script.named(spec.pipeline().label()).mode(spec.mode());
        if (spec instanceof JoinSpec.Interval interval) {
            return script.interval("lower", interval.lower())
                    .interval("upper", interval.upper())
                    .number("lower_ms", interval.lower())
                    .number("upper_ms", interval.upper());
        }
        if (spec instanceof JoinSpec.Window window) {
            return script.intervalLiteral("window", window.length())
                    .intervalLiteral("offset", Math.floorMod(window.offset() + MoveTime.SHIFT, window.length()));
        }
        JoinSpec.Ttl ttl = (JoinSpec.Ttl) spec;
        return script.ttl("left_ttl", ttl.left().ttl())
                .ttl("right_ttl", ttl.right().ttl());
    }

    private static WindowRow windowRow(Row row, @Nullable Amount amount, @Nullable Utf8 kept) {
        long start = number(row, "start_ms");
        return new WindowRow(
                row.getFieldAs("key"),
                Rule.UNNAMED,
                start,
                number(row, "end_ms"),
                TotalsFunction.decode(row.getFieldAs("totals")),
                amount,
                kept,
                start < number(row, "complete_since"),
                false,
                false);
    }

    private static long number(Row row, String column) {
        return row.<Long>getFieldAs(column);
    }
}
