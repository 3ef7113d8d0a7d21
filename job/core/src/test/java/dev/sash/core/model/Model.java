package dev.sash.core.model;

import dev.sash.core.item.Event;
import dev.sash.core.item.JoinRecord;
import dev.sash.core.item.Keyed;
import dev.sash.core.item.Rule;
import dev.sash.core.row.JoinRow;
import dev.sash.core.row.Row;
import dev.sash.core.row.WindowRow;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.Question;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.value.Aggregate;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * The right rows by brute force, for input in which nothing is late. It chooses each row's records by itself, but shares
 * the product's arithmetic and comparisons, so those have tests with literal values.
 */
public final class Model {
    private Model() {}

    /**
     * The rows once all input has ended, in no particular order; of a changelog, its net effect.
     *
     * @param records events and rules, or both sides of a join, each input in the order read
     */
    public static List<Row> rows(Question question, List<? extends Keyed> records) {
        if (question instanceof WindowSpec spec) {
            return new WindowModel(spec, only(Rule.class, records)).rows(only(Event.class, records));
        }
        return JoinModel.rows((JoinSpec) question, only(JoinRecord.class, records));
    }

    /** Rows as sorted lines that can be compared: with the question's aggregates alone, and retractions applied. */
    public static List<String> describe(Question question, Collection<? extends Row> rows) {
        List<String> lines = new ArrayList<>();
        for (Row row : rows) {
            String line = describe(question, row);
            if (!(row instanceof JoinRow join && join.retraction())) {
                lines.add(line);
            } else if (!lines.remove(line)) {
                throw new AssertionError("retracts a row that was not written: " + line);
            }
        }
        lines.sort(null);
        return lines;
    }

    private static String describe(Question question, Row row) {
        StringBuilder line = new StringBuilder(row.key());
        if (row instanceof WindowRow window) {
            line.append(window.rule().isEmpty() ? "" : "/" + window.rule());
            line.append(" " + window.start() + ".." + window.end());
            line.append(window.amount() == null ? "" : " amount=" + window.amount());
            for (Aggregate aggregate : ((WindowSpec) question).aggregates()) {
                BigDecimal figure = aggregate.of(window.totals());
                line.append(" " + aggregate.label() + "=");
                line.append(figure == null ? null : figure.stripTrailingZeros().toPlainString());
            }
            line.append(window.kept() == null ? "" : " " + window.kept());
            line.append(window.partial() ? " partial" : "");
        } else if (row instanceof JoinRow join) {
            line.append(" " + join.left() + " " + join.right());
            line.append(join.start() == join.end() ? "" : " " + join.start() + ".." + join.end());
        }
        return line.append(row.late() ? " late" : "").toString();
    }

    private static <T> List<T> only(Class<T> kind, List<? extends Keyed> records) {
        return records.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
