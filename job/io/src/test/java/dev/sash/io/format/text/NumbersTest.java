package dev.sash.io.format.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.aggregate.Aggregate;
import dev.sash.core.aggregate.Totals;
import dev.sash.core.text.AmountParser;
import dev.sash.core.value.Amount;
import dev.sash.io.format.TextBuffer;
import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
    @ParameterizedTest
    @CsvSource({
        "3e-9 0, 0.000000002",
        "5e-9 0, 0.000000002",
        "1e-9 0, 0",
        "-3e-9 0, -0.000000002",
        "11e-10 0, 0.000000001",
        "1 1 0, 0.666666667"
    })
    void anAverageIsRoundedHalfEvenToNineDecimals(String amounts, String average) {
        Totals totals = new Totals();
        for (String amount : amounts.split(" ", -1)) {
            totals.add(AmountParser.POINT.parse(amount));
        }
        assertThat(written(Aggregate.AVG, totals)).isEqualTo(average);
        assertThat(Aggregate.AVG.of(totals)).isEqualByComparingTo(average);
    }

    @Test
    void numbersAgreeWithBigDecimal() {
        Random random = new Random(1);
        for (int round = 0; round < 10_000; round++) {
            Totals totals = new Totals();
            int scale = random.nextBoolean() ? 9 : random.nextInt(19);
            long bound = Math.max(2, 999_999_999_999_999_999L >> random.nextInt(round % 2 == 0 ? 60 : 1));
            for (int count = random.nextInt(1, 40); count > 0; count--) {
                totals.add(Amount.of(BigDecimal.valueOf(random.nextLong(round % 3 == 0 ? 0 : -bound, bound), scale)));
            }
            for (Aggregate aggregate : Aggregate.values()) {
                assertThat(written(aggregate, totals))
                        .isEqualTo(aggregate.of(totals).stripTrailingZeros().toPlainString());
            }
        }
    }

    private static String written(Aggregate aggregate, Totals totals) {
        TextBuffer out = new TextBuffer();
        Amount narrow = aggregate.narrow(totals);
        if (narrow == null) {
            Numbers.put(aggregate.of(totals), out);
        } else {
            Numbers.put(narrow, out);
        }
        return out.toString();
    }
}
