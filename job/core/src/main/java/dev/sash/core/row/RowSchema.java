package dev.sash.core.row;

import dev.sash.core.aggregate.Aggregator;
import dev.sash.core.record.Input;
import dev.sash.core.record.Reject;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.value.Amount;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The fields of a job's rows or rejects, in order. Every output format follows it. */
public record RowSchema<T>(List<Column<T>> columns) {
    public static final RowSchema<Reject> REJECTS = new RowSchema<>(List.of(
            Column.text("input", Reject::input),
            Column.text("reason", reject -> reject.reason().label()),
            Column.text("message", Reject::message),
            Column.text("position", Reject::position),
            Column.text("record", Reject::record)));

    /**
     * What a job's inputs decide about its rows.
     *
     * @param mayBeUnread whether an input may be read from a later point than its start
     * @param keptFields see {@link Column#members}
     */
    public record Inputs(
            boolean hasRules,
            boolean keepsEventFields,
            boolean mayBeLate,
            boolean mayBeUnread,
            Function<Input, List<String>> keptFields) {}

    public static RowSchema<Row> of(QuerySpec query, Inputs inputs) {
        List<Column<Row>> columns = new ArrayList<>(List.of(Column.text("key", Row::key)));
        switch (query) {
            case WindowSpec windows -> addWindow(windows, inputs, columns);
            case JoinSpec join -> addJoin(join, inputs, columns);
        }
        columns.add(Column.flag("late", Row::late).expectedIf(inputs.mayBeLate));
        if (query.emit() == Emit.CHANGE) {
            columns.add(Column.<Row>text("alert", row -> window(row).cleared() ? "cleared" : null)
                    .asOptional()
                    .expectedIf(inputs.hasRules));
        }
        return new RowSchema<>(List.copyOf(columns));
    }

    private static void addWindow(WindowSpec spec, Inputs inputs, List<Column<Row>> columns) {
        boolean rolling = spec.pipeline() == Pipeline.ROLLING;
        columns.add(Column.<Row>text(
                        "rule",
                        row -> window(row).rule().isEmpty() ? null : window(row).rule())
                .asOptional()
                .expectedIf(inputs.hasRules));
        if (rolling) {
            columns.add(Column.time("time", row -> window(row).end()));
        }
        if (rolling && spec.needsAmounts()) {
            columns.add(
                    Column.<Row>decimal("amount", row -> window(row).amount()).asOptional());
        }
        columns.add(Column.time("window_start", row -> window(row).start()));
        columns.add(Column.time("window_end", row -> window(row).end()));
        spec.aggregates().forEach(aggregate -> columns.add(aggregate(aggregate)));
        if (rolling) {
            columns.add(
                    Column.<Row>object("event", row -> window(row).kept(), () -> inputs.keptFields.apply(Input.EVENTS))
                            .asOptional()
                            .expectedIf(inputs.keepsEventFields));
        }
        columns.add(Column.flag("partial", Row::partial));
    }

    private static Column<Row> aggregate(Aggregator aggregate) {
        return Column.of(aggregate.label(), Column.Type.DECIMAL, (row, out) -> {
            Amount narrow = aggregate.narrowResult(window(row).totals());
            if (narrow != null && narrow.units() != Long.MIN_VALUE) {
                out.decimal(narrow);
            } else {
                Column.writeNullable(aggregate.result(window(row).totals()), out, ValueWriter::decimal);
            }
        });
    }

    private static void addJoin(JoinSpec spec, Inputs inputs, List<Column<Row>> columns) {
        columns.add(Column.object("left", row -> join(row).left(), () -> inputs.keptFields.apply(Input.LEFT)));
        columns.add(Column.<Row>object("right", row -> join(row).right(), () -> inputs.keptFields.apply(Input.RIGHT))
                .expectedIf(spec.mode() != JoinMode.ANTI));
        if (spec.pipeline() == Pipeline.WINDOW_JOIN) {
            columns.add(Column.time("window_start", row -> join(row).start()));
            columns.add(Column.time("window_end", row -> join(row).end()));
        }
        if (spec.emit() == Emit.CHANGELOG) {
            columns.add(Column.text("op", row -> join(row).retraction() ? "-D" : "+I"));
        }
        columns.add(
                Column.flag("partial", Row::partial).expectedIf(spec.mode() != JoinMode.INNER && inputs.mayBeUnread));
    }

    private static WindowRow window(Row row) {
        return (WindowRow) row;
    }

    private static JoinRow join(Row row) {
        return (JoinRow) row;
    }
}
