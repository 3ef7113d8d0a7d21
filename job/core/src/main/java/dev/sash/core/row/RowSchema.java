package dev.sash.core.row;

import static dev.sash.core.row.Column.Type.DECIMAL;
import static dev.sash.core.row.Column.Type.FLAG;
import static dev.sash.core.row.Column.Type.OBJECT;
import static dev.sash.core.row.Column.Type.TEXT;
import static dev.sash.core.row.Column.Type.TIME;

import dev.sash.core.aggregate.Aggregator;
import dev.sash.core.aggregate.Totals;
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
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The fields of a job's rows or rejects, in order. Every output format follows it. */
public record RowSchema<T>(List<Column<T>> columns) {
    public static final RowSchema<Reject> REJECTS = new RowSchema<>(List.of(
            Column.of("input", TEXT, (reject, out) -> out.text(reject.input())),
            Column.of("reason", TEXT, (reject, out) -> out.text(reject.reason().label())),
            Column.of("message", TEXT, (reject, out) -> out.text(reject.message())),
            Column.of("position", TEXT, (reject, out) -> out.text(reject.position())),
            Column.of("record", TEXT, (reject, out) -> out.text(reject.record()))));

    private static final Column<Row> KEY = column("key", TEXT, (row, out) -> out.text(row.key()));
    private static final Column<Row> PARTIAL = optional("partial", FLAG, (row, out) -> out.flag(row.partial()));
    private static final Column<Row> LATE = optional("late", FLAG, (row, out) -> out.flag(row.late()));
    private static final Column<Row> ALERT =
            optional("alert", TEXT, (row, out) -> out.text(window(row).cleared() ? "cleared" : null));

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
        List<Column<Row>> columns = new ArrayList<>(List.of(KEY));
        switch (query) {
            case WindowSpec windows -> addWindow(windows, inputs, columns);
            case JoinSpec join -> addJoin(join, inputs, columns);
        }
        columns.add(LATE.expectedIf(inputs.mayBeLate));
        if (query.emit() == Emit.CHANGE) {
            columns.add(ALERT.expectedIf(inputs.hasRules));
        }
        return new RowSchema<>(List.copyOf(columns));
    }

    private static void addWindow(WindowSpec spec, Inputs inputs, List<Column<Row>> columns) {
        boolean rolling = spec.pipeline() == Pipeline.ROLLING;
        columns.add(optional("rule", TEXT, RowSchema::writeRule).expectedIf(inputs.hasRules));
        if (rolling) {
            columns.add(column("time", TIME, (row, out) -> out.time(window(row).end())));
        }
        if (rolling && spec.needsAmounts()) {
            columns.add(optional(
                    "amount", DECIMAL, (row, out) -> out.amount(window(row).amount())));
        }
        columns.add(
                column("window_start", TIME, (row, out) -> out.time(window(row).start())));
        columns.add(
                column("window_end", TIME, (row, out) -> out.time(window(row).end())));
        for (Aggregator each : spec.aggregates()) {
            columns.add(column(
                    each.label(),
                    DECIMAL,
                    (row, out) -> writeResult(each, window(row).totals(), out)));
        }
        if (rolling) {
            columns.add(optional(
                            "event",
                            OBJECT,
                            (row, out) -> out.object(window(row).kept()))
                    .withMembers(() -> inputs.keptFields.apply(Input.EVENTS))
                    .expectedIf(inputs.keepsEventFields));
        }
        columns.add(PARTIAL);
    }

    private static void addJoin(JoinSpec spec, Inputs inputs, List<Column<Row>> columns) {
        columns.add(column("left", OBJECT, (row, out) -> out.object(join(row).left()))
                .withMembers(() -> inputs.keptFields.apply(Input.LEFT)));
        columns.add(column("right", OBJECT, (row, out) -> out.object(join(row).right()))
                .withMembers(() -> inputs.keptFields.apply(Input.RIGHT))
                .expectedIf(spec.mode() != JoinMode.ANTI));
        if (spec.pipeline() == Pipeline.WINDOW_JOIN) {
            columns.add(column(
                    "window_start", TIME, (row, out) -> out.time(join(row).start())));
            columns.add(
                    column("window_end", TIME, (row, out) -> out.time(join(row).end())));
        }
        if (spec.emit() == Emit.CHANGELOG) {
            columns.add(column("op", TEXT, (row, out) -> out.text(join(row).retraction() ? "-D" : "+I")));
        }
        columns.add(PARTIAL.expectedIf(spec.mode() != JoinMode.INNER && inputs.mayBeUnread));
    }

    private static void writeRule(Row row, ValueWriter out) {
        String name = window(row).rule();
        out.text(name.isEmpty() ? null : name);
    }

    private static void writeResult(Aggregator aggregator, Totals totals, ValueWriter out) {
        Amount narrow = aggregator.narrowResult(totals);
        if (narrow != null && narrow.units() != Long.MIN_VALUE) {
            out.amount(narrow);
        } else {
            out.decimal(aggregator.result(totals));
        }
    }

    private static Column<Row> column(String name, Column.Type type, BiConsumer<Row, ValueWriter> value) {
        return Column.of(name, type, value);
    }

    private static Column<Row> optional(String name, Column.Type type, BiConsumer<Row, ValueWriter> value) {
        return column(name, type, value).asOptional();
    }

    private static WindowRow window(Row row) {
        return (WindowRow) row;
    }

    private static JoinRow join(Row row) {
        return (JoinRow) row;
    }
}
