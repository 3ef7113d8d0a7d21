package dev.sash.core.expr;

import dev.sash.core.aggregate.Aggregator;
import dev.sash.core.aggregate.Aggregators;
import dev.sash.core.expr.Condition.Term;
import dev.sash.core.text.BadText;
import dev.sash.core.value.Labels;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;

/** Reads {@code FIELD OP VALUE [and ...]}. A field or value with blanks or signs in it goes in quotes. */
public final class Conditions {
    private static final int LONGEST_TEXT = 4096;

    private Conditions() {}

    /** Reads a condition on the fields of a record, or throws {@link BadText}. */
    public static Condition parse(String text) {
        if (text.length() > LONGEST_TEXT) {
            throw BadText.of(text, "is longer than the " + LONGEST_TEXT + " characters that a condition may have");
        }
        return new ConditionReader(text).read();
    }

    /** Reads a rule's {@code when}, a condition on aggregates, or throws {@link BadText}. */
    public static List<Threshold> thresholds(String text) {
        return parse(text).terms().stream().map(term -> threshold(term, text)).toList();
    }

    /** The one spelling of a condition. */
    public static String format(Condition condition) {
        return condition.terms().stream().map(Conditions::format).collect(Collectors.joining(" and "));
    }

    private static String format(Term term) {
        String field = term.field().matches("[\\w.@]+") ? term.field() : quoted(term.field());
        BigDecimal number = term.number();
        String value = number == null
                ? quoted(term.value())
                : number.stripTrailingZeros().toPlainString();
        return field + " " + term.comparison().symbol() + " " + value;
    }

    private static String quoted(String value) {
        return "'" + value.replace("'", "''") + "'";
    }

    private static Threshold threshold(Term term, String text) {
        Aggregator aggregate = Aggregators.labelled(term.field());
        if (aggregate == null) {
            throw BadText.of(
                    text, "tests " + BadText.quote(term.field()) + ", not " + Labels.anyOf(Aggregators.labels()));
        }
        BigDecimal limit = term.number();
        if (limit == null) {
            throw BadText.of(text, "compares with " + BadText.quote(term.value()) + ", which is not a number");
        }
        return new Threshold(aggregate, term.comparison(), limit);
    }
}
