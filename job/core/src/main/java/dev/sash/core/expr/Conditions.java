package dev.sash.core.expr;

import dev.sash.core.aggregate.Aggregate;
import dev.sash.core.expr.Condition.Term;
import dev.sash.core.text.Accents;
import dev.sash.core.text.AmountParser;
import dev.sash.core.text.BadText;
import dev.sash.core.text.Blanks;
import dev.sash.core.value.Labels;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads {@code FIELD OP VALUE [and ...]}. A field or value with blanks or signs in it goes in quotes. */
public final class Conditions {
    private static final int LONGEST_TEXT = 4096;
    private static final int LARGEST_SCALE = 100;
    private static final String SIGNS = "=!<>";
    private static final String SHAPE = "write FIELD OP VALUE [and ...], with one of = != < <= > >=";
    private static final Pattern WITH_COMMA = Pattern.compile("[+-]?[\\d.]*+,[\\d.,]++");

    private final String text;
    private int at;

    private Conditions(String text) {
        this.text = text;
    }

    /** Reads a condition on the fields of a record, or throws {@link BadText}. */
    public static Condition parse(String text) {
        if (text.length() > LONGEST_TEXT) {
            throw BadText.of(text, "is longer than the " + LONGEST_TEXT + " characters that a condition may have");
        }
        return new Conditions(text).condition();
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
        Aggregate aggregate = Aggregate.labelled(term.field());
        if (aggregate == null) {
            throw BadText.of(
                    text,
                    "tests " + BadText.quote(term.field()) + ", not " + Labels.ofAny(List.of(Aggregate.values())));
        }
        BigDecimal limit = term.number();
        if (limit == null) {
            throw BadText.of(text, "compares with " + BadText.quote(term.value()) + ", which is not a number");
        }
        return new Threshold(aggregate, term.comparison(), limit);
    }

    private Condition condition() {
        List<Term> terms = new ArrayList<>(List.of(term()));
        while (skipBlanks()) {
            String word = word("'and'");
            if (!word.toLowerCase(Locale.ROOT).equals("and")) {
                throw fault("has " + BadText.quote(word) + " where only 'and' can stand (quote a value with blanks)");
            }
            terms.add(term());
        }
        return new Condition(List.copyOf(terms));
    }

    private Term term() {
        String field = atQuote() ? inQuotes() : word("a field");
        Comparison comparison = comparison(field);
        if (atQuote()) {
            return new Term(field, comparison, Accents.composed(inQuotes()), null);
        }
        String value = word("a value");
        return new Term(field, comparison, Accents.composed(value), number(value));
    }

    private @Nullable BigDecimal number(String value) {
        if (WITH_COMMA.matcher(value).matches()) {
            throw fault("has a comma in " + BadText.quote(value) + ": write numbers like 1500.5, and text in quotes");
        }
        BigDecimal number = AmountParser.POINT.spelt(value);
        if (number != null && Math.abs(number.scale()) > LARGEST_SCALE) {
            throw fault("has " + BadText.quote(value) + ", which is out of range");
        }
        return number;
    }

    private Comparison comparison(String field) {
        skipBlanks();
        int from = at;
        while (at < text.length() && SIGNS.indexOf(text.charAt(at)) >= 0) {
            at++;
        }
        String symbol = text.substring(from, at);
        try {
            return Comparison.withSymbol(symbol.equals("==") ? "=" : symbol.equals("<>") ? "!=" : symbol);
        } catch (IllegalArgumentException e) {
            throw fault("has no comparison after " + BadText.quote(field) + ": " + SHAPE);
        }
    }

    private String word(String expected) {
        skipBlanks();
        int from = at;
        while (at < text.length() && !Blanks.isBlank(text.charAt(at)) && SIGNS.indexOf(text.charAt(at)) < 0) {
            at++;
        }
        if (at == from) {
            throw fault("lacks " + expected + " at character " + (at + 1) + ": " + SHAPE);
        }
        String word = text.substring(from, at);
        if (word.startsWith("(") || word.endsWith(")")) {
            throw fault("has brackets: " + SHAPE);
        }
        return word;
    }

    private boolean atQuote() {
        return skipBlanks() && (text.charAt(at) == '\'' || text.charAt(at) == '"');
    }

    /** As in SQL, a doubled quote stands for itself. */
    private String inQuotes() {
        char quote = text.charAt(at++);
        StringBuilder value = new StringBuilder();
        while (at < text.length()) {
            char c = text.charAt(at++);
            if (c == quote) {
                if (at == text.length() || text.charAt(at) != quote) {
                    return value.toString();
                }
                at++;
            }
            value.append(c);
        }
        throw fault("has a quote that is not closed");
    }

    /** Returns whether anything is left. */
    private boolean skipBlanks() {
        while (at < text.length() && Blanks.isBlank(text.charAt(at))) {
            at++;
        }
        return at < text.length();
    }

    private BadText fault(String problem) {
        return BadText.of(text, problem);
    }
}
