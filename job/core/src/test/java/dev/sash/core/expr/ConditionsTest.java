package dev.sash.core.expr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.core.aggregate.StandardAggregator;
import dev.sash.core.text.BadText;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConditionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            op=c                               | op = 'c'
            after.amount>=1.50 AND op <> d     | after.amount >= 1.5 and op != 'd'
            "Card type" == 'rock and roll'     | 'Card type' = 'rock and roll'
            zip = '007' and name = 'O''Hara'   | zip = '007' and name = 'O''Hara'
            day < 2021-01-29                   | day < '2021-01-29'
            and = AND and name = O'Hara        | and = 'AND' and name = 'O''Hara'
            a='x'and f(x)y!=1-2                | a = 'x' and 'f(x)y' != '1-2'
            """)
    void hasOneSpelling(String text, String spelling) {
        assertThat(Conditions.format(Conditions.parse(text))).isEqualTo(spelling);
    }

    @Test
    void readsThresholds() {
        assertThat(Conditions.thresholds("SUM > 1000 and count >= 3"))
                .containsExactly(
                        new Threshold(StandardAggregator.SUM, Comparison.GREATER, new BigDecimal("1000")),
                        new Threshold(StandardAggregator.COUNT, Comparison.AT_LEAST, new BigDecimal("3")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            sum > 1 or count > 2 | 'or' where only 'and'
            sum > 1 and          | lacks a field
            sum >                | lacks a value
            sum => 1             | no comparison after 'sum'
            (sum > 1)            | brackets
            sum > 1,000          | has a comma
            sum > 1,000 EUR      | has a comma
            sum > 1 = 2          | lacks 'and' at character 9
            sum > 1e999999999    | out of range
            sum > lots           | not a number
            sum > '1             | not closed
            total > 1            | tests 'total', not sum, count, min, max
            """)
    void namesTheFault(String text, String cause) {
        assertThatThrownBy(() -> Conditions.thresholds(text))
                .isInstanceOf(BadText.class)
                .hasMessageContaining(cause);
    }
}
