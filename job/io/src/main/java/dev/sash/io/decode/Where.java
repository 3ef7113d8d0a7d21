package dev.sash.io.decode;

import dev.sash.core.expr.Comparison;
import dev.sash.core.expr.Condition;
import dev.sash.core.expr.Condition.Term;
import dev.sash.core.record.Reason;
import dev.sash.core.text.Accents;
import dev.sash.core.text.BadText;
import dev.sash.core.value.Amount;
import dev.sash.io.schema.BadRecord;
import dev.sash.io.schema.Field;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An input's {@code where}. A null or absent field is the empty text, as in CSV. */
public final class Where {
    /**
     * One term of the condition.
     *
     * @param narrow its number as an amount, where that is exact, to compare without a BigDecimal
     * @param namesNullWord whether its value is a word for null, which {@code card != NULL} then compares as written
     */
    private record Test(Field field, Term term, @Nullable Amount narrow, boolean namesNullWord) {}

    private final Test[] tests;
    private final Values values;

    Where(Condition condition, List<Field> fields, Values values, List<String> nullWords) {
        this.values = values;
        this.tests = IntStream.range(0, fields.size())
                .mapToObj(i -> test(fields.get(i), condition.terms().get(i), nullWords))
                .toArray(Test[]::new);
    }

    private static Test test(Field field, Term term, List<String> nullWords) {
        BigDecimal number = term.number();
        boolean fits = number != null
                && number.scale() <= Amount.DIGITS
                && number.precision() - number.scale() <= Amount.DIGITS;
        return new Test(
                field, term, number != null && fits ? Amount.of(number) : null, nullWords.contains(term.value()));
    }

    /** A value that cannot be compared is a reject, unless another term leaves the record out anyway. */
    boolean holds() {
        BadRecord doubt = null;
        for (Test test : tests) {
            try {
                if (!holds(test)) {
                    return false;
                }
            } catch (BadText e) {
                doubt = Values.refusal(Reason.AMOUNT, test.field(), e);
            }
        }
        if (doubt != null) {
            throw doubt;
        }
        return true;
    }

    private boolean holds(Test test) {
        String text =
                test.namesNullWord() ? test.field().asWritten() : test.field().text();
        Comparison comparison = test.term().comparison();
        BigDecimal number = test.term().number();
        if (number != null) {
            Integer order = values.numbers(test.field()).compare(text, number, test.narrow());
            if (order != null) {
                return comparison.holds(order);
            }
            // In the order of text, $900 is less than 5.
            if (comparison != Comparison.EQUAL && comparison != Comparison.NOT_EQUAL) {
                if (test.field().isEmpty()) {
                    return false;
                }
                throw BadText.of(
                        text,
                        "is not a number to compare with " + test.term().value() + " (quote that to compare text)");
            }
        }
        return comparison.holds(Accents.composed(text).compareTo(test.term().value()));
    }
}
