package dev.sash.core.expr;

import dev.sash.core.expr.Condition.Term;
import dev.sash.core.expr.grammar.ConditionLexer;
import dev.sash.core.expr.grammar.ConditionParser;
import dev.sash.core.expr.grammar.ConditionParser.ComparisonContext;
import dev.sash.core.expr.grammar.ConditionParser.ConditionContext;
import dev.sash.core.expr.grammar.ConditionParser.FieldContext;
import dev.sash.core.text.Accents;
import dev.sash.core.text.AmountParser;
import dev.sash.core.text.BadText;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads a text by {@code Condition.g4}. Only this class uses ANTLR, so a job with no condition never loads it. */
record ConditionReader(String text) {
    private static final int LARGEST_SCALE = 100;
    private static final String SHAPE = ": write FIELD OP VALUE [and ...], with one of = != < <= > >=";
    private static final Pattern WITH_COMMA = Pattern.compile("[+-]?[\\d.]*+,[\\d.,]++");

    /** Throws {@link BadText} for the first fault from the left. */
    Condition read() {
        ConditionParser parser =
                new ConditionParser(new CommonTokenStream(new ConditionLexer(CharStreams.fromString(text))));
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        ConditionContext tree = parser.condition();
        List<Term> terms = tree.comparison().stream()
                .filter(comparison -> comparison.exception == null)
                .map(this::term)
                .toList();
        if (tree.exception != null) {
            throw BadText.of(text, problem(tree.exception));
        }
        return new Condition(terms);
    }

    private Term term(ComparisonContext tree) {
        String symbol = tree.COMPARATOR().getText().replace("==", "=").replace("<>", "!=");
        String value = unquoted(tree.value().start);
        return new Term(
                unquoted(tree.field().start),
                Comparison.withSymbol(symbol),
                Accents.composed(value),
                tree.value().QUOTED() == null ? number(value) : null);
    }

    private @Nullable BigDecimal number(String value) {
        if (WITH_COMMA.matcher(value).matches()) {
            throw BadText.of(
                    text, "has a comma in " + BadText.quote(value) + ": write numbers like 1500.5, and text in quotes");
        }
        BigDecimal number = AmountParser.POINT.spelt(value);
        if (number != null && Math.abs(number.scale()) > LARGEST_SCALE) {
            throw BadText.of(text, "has " + BadText.quote(value) + ", which is out of range");
        }
        return number;
    }

    private static String unquoted(Token token) {
        String spelt = token.getText();
        if (token.getType() != ConditionLexer.QUOTED) {
            return spelt;
        }
        String quote = spelt.substring(0, 1);
        return spelt.substring(1, spelt.length() - 1).replace(quote + quote, quote);
    }

    private String problem(RecognitionException fault) {
        if (fault.getCtx() instanceof ComparisonContext comparison) {
            return "has no comparison after " + BadText.quote(unquoted(comparison.field().start)) + SHAPE;
        }
        Token found = fault.getOffendingToken();
        boolean afterTerm = fault.getCtx() instanceof ConditionContext;
        return switch (found.getType()) {
            case ConditionLexer.BRACKETED -> "has brackets" + SHAPE;
            case ConditionLexer.COMPARATOR, ConditionLexer.OTHER_SIGNS, Token.EOF -> {
                String expected = afterTerm ? "'and'" : fault.getCtx() instanceof FieldContext ? "a field" : "a value";
                int at = text.offsetByCodePoints(0, found.getStartIndex());
                yield "lacks " + expected + " at character " + (at + 1) + SHAPE;
            }
            default ->
                afterTerm
                        ? "has " + BadText.quote(found.getText())
                                + " where only 'and' can stand (quote a value with blanks)"
                        : "has a quote that is not closed";
        };
    }
}
