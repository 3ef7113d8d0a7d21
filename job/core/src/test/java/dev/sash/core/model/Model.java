package dev.sash.core.model;

import dev.sash.core.aggregate.Aggregator;
import dev.sash.core.record.Event;
import dev.sash.core.record.InputProgress;
import dev.sash.core.record.Item;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Rule;
import dev.sash.core.row.JoinRow;
import dev.sash.core.row.Row;
import dev.sash.core.row.WindowRow;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.value.Times;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * The right rows by brute force, late records included. It chooses each row's records by itself, but shares
 * the product's arithmetic and comparisons, so those have tests with literal values.
 */
public final class Model {
    private Model() {}

    /**
     * What a job gives once all input has ended, in no particular order.
     *
     * @param rows of a changelog, its net effect
     */
    public record Outcome(List<Row> rows, List<Keyed> tooLate) {}

    /**
     * The rows of records of which none is late.
     *
     * @param records events and rules, or both sides of a join, each input in the order read
     */
    public static List<Row> rows(QuerySpec query, List<? extends Keyed> records) {
        return outcome(query, 0, records).rows();
    }

    /** Each progress report among the items moves the clock to its watermark. */
    public static Outcome outcome(QuerySpec query, long grace, List<? extends Item> items) {
        if (query instanceof WindowSpec spec) {
            return new WindowModel(spec, grace, only(Rule.class, items)).outcome(only(Event.class, items));
        }
        return new JoinModel((JoinSpec) query, grace).outcome(only(JoinRecord.class, items));
    }

    /** Rows as sorted lines that can be compared: with the question's aggregates alone, and retractions applied. */
    public static List<String> describe(QuerySpec query, Collection<? extends Row> rows) {
        List<String> lines = new ArrayList<>();
        for (Row row : rows) {
            String line = describe(query, row);
            if (!(row instanceof JoinRow join && join.retraction())) {
                lines.add(line);
            } else if (!lines.remove(line)) {
                throw new AssertionError("retracts a row that was not written: " + line);
            }
        }
        lines.sort(null);
        return lines;
    }

    private static String describe(QuerySpec query, Row row) {
        StringBuilder line = new StringBuilder(row.key());
        if (row instanceof WindowRow window) {
            line.append(window.rule().isEmpty() ? "" : "/" + window.rule());
            line.append(" " + window.start() + ".." + window.end());
            line.append(window.amount() == null ? "" : " amount=" + window.amount());
            for (Aggregator aggregate : ((WindowSpec) query).aggregates()) {
                BigDecimal figure = aggregate.result(window.totals());
                line.append(" " + aggregate.label() + "=");
                line.append(figure == null ? null : figure.stripTrailingZeros().toPlainString());
            }
            line.append(window.kept() == null ? "" : " " + window.kept());
            line.append(window.cleared() ? " cleared" : "");
        } else if (row instanceof JoinRow join) {
            line.append(" " + join.left() + " " + join.right());
            line.append(join.start() == join.end() ? "" : " " + join.start() + ".." + join.end());
        }
        return line.append(row.partial() ? " partial" : "")
                .append(row.late() ? " late" : "")
                .toString();
    }

    private static <T extends Keyed> List<Arrival<T>> only(Class<T> kind, List<? extends Item> items) {
        List<Arrival<T>> arrivals = new ArrayList<>();
        long clock = Times.START;
        for (int place = 0; place < items.size(); place++) {
            Item item = items.get(place);
            if (item instanceof InputProgress progress) {
                clock = Math.max(clock, progress.watermark());
            } else if (kind.isInstance(item)) {
                arrivals.add(new Arrival<>(kind.cast(item), clock, place));
            }
        }
        return arrivals;
    }
}
