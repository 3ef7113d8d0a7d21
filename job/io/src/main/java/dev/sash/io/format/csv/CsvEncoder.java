package dev.sash.io.format.csv;
import dev.sash.io.format.text.IsoTimes;
import dev.sash.io.format.TextBuffer;
import dev.sash.flink.encode.RowShape;
import dev.sash.io.format.text.Numbers;
import dev.sash.flink.encode.RowEncoder;
import dev.sash.flink.encode.RecordCells;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.record.Input;
import dev.sash.core.row.JoinRow;
import dev.sash.core.row.Row;
import dev.sash.core.row.WindowRow;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.aggregate.Aggregate;
import dev.sash.core.value.Amount;
import dev.sash.flink.spec.JobSpec;
import dev.sash.flink.spec.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Rows as CSV, with a column for each field that one of the job's JSON rows could fill, in the same order. */
final class CsvEncoder extends RowEncoder {
    private static final byte[] EMPTY = {};

    private final List<String> names = new ArrayList<>();
    private final List<BiConsumer<Row, TextBuffer>> cells = new ArrayList<>();
    private final IsoTimes times = new IsoTimes();

    CsvEncoder(JobSpec job) {
        RowShape shape = RowShape.of(job.query());
        addText("key", Row::key);
        if (job.query().pipeline().isJoin()) {
            addJoin(job, shape);
        } else {
            addWindow(job, shape);
        }
        if (!job.inputs().stream().allMatch(input -> input.location() instanceof Location.File)) {
            addFlag("late", Row::late);
        }
        if (job.query().emit() == Emit.CHANGE && job.input(Input.RULES).isPresent()) {
            addText("alert", row -> ((WindowRow) row).cleared() ? "cleared" : "");
        }
    }

    @Override
    public byte[] header() {
        return CsvText.header(names);
    }

    @Override
    public void encode(Row row, TextBuffer out) {
        for (int i = 0; i < cells.size(); i++) {
            if (i > 0) {
                out.put(',');
            }
            cells.get(i).accept(row, out);
        }
    }

    private void addWindow(JobSpec job, RowShape shape) {
        if (job.input(Input.RULES).isPresent()) {
            addText("rule", row -> ((WindowRow) row).rule());
        }
        if (shape.hasTime()) {
            addTime("time", row -> ((WindowRow) row).end());
        }
        if (shape.hasAmount()) {
            add("amount", (row, out) -> {
                Amount amount = ((WindowRow) row).amount();
                if (amount != null) {
                    Numbers.put(amount, out);
                }
            });
        }
        addTime("window_start", row -> ((WindowRow) row).start());
        addTime("window_end", row -> ((WindowRow) row).end());
        for (Aggregate aggregate : shape.aggregates()) {
            add(aggregate.label(), (row, out) -> Numbers.put(aggregate, ((WindowRow) row).totals(), EMPTY, out));
        }
        if (shape.hasTime()
                && !job.input(Input.EVENTS).orElseThrow().fields().keep().isEmpty()) {
            addRecord("event", job, Input.EVENTS, row -> ((WindowRow) row).kept());
        }
        addFlag("partial", Row::partial);
    }

    private void addJoin(JobSpec job, RowShape shape) {
        addRecord("left", job, Input.LEFT, row -> ((JoinRow) row).left());
        if (((JoinSpec) job.query()).mode() != JoinMode.ANTI) {
            addRecord("right", job, Input.RIGHT, row -> ((JoinRow) row).right());
        }
        if (shape.hasBounds()) {
            addTime("window_start", row -> ((JoinRow) row).start());
            addTime("window_end", row -> ((JoinRow) row).end());
        }
        if (shape.hasOp()) {
            addText("op", row -> RowShape.op((JoinRow) row));
        }
        if (((JoinSpec) job.query()).mode() != JoinMode.INNER
                && job.inputs().stream().anyMatch(input -> input.location() instanceof Location.Kafka)) {
            addFlag("partial", Row::partial);
        }
    }

    private void addRecord(String name, JobSpec job, Input input, Function<Row, @Nullable Utf8> json) {
        RecordCells record = new RecordCells(name, job, job.input(input).orElseThrow());
        names.addAll(record.names());
        cells.add((row, out) -> record.put(json.apply(row), out));
    }

    private void addText(String name, Function<Row, String> text) {
        add(name, (row, out) -> CsvText.put(text.apply(row), out));
    }

    private void addTime(String name, ToLongFunction<Row> time) {
        add(name, (row, out) -> times.put(time.applyAsLong(row), out));
    }

    private void addFlag(String name, Predicate<Row> flag) {
        addText(name, row -> flag.test(row) ? "true" : "");
    }

    private void add(String name, BiConsumer<Row, TextBuffer> cell) {
        names.add(name);
        cells.add(cell);
    }
}
