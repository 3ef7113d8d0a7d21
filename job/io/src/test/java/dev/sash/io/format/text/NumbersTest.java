package dev.sash.io.format.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.aggregate.Aggregator;
import dev.sash.core.aggregate.Aggregators;
import dev.sash.core.aggregate.StandardAggregator;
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
        Totals totals = Totals.standard();
        for (String amount : amounts.split(" ", -1)) {
            totals.add(AmountParser.POINT.parse(amount));
        }
        assertThat(written(StandardAggregator.AVG, totals)).isEqualTo(average);
        assertThat(StandardAggregator.AVG.result(totals)).isEqualByComparingTo(average);
    }

    @Test
    void numbersAgreeWithBigDecimal() {
        Random random = new Random(1);
        for (int round = 0; round < 10_000; round++) {
            Totals totals = Totals.standard();
            int scale = random.nextBoolean() ? 9 : random.nextInt(19);
            long bound = Math.max(2, 999_999_999_999_999_999L >> random.nextInt(round % 2 == 0 ? 60 : 1));
            for (int count = random.nextInt(1, 40); count > 0; count--) {
                totals.add(Amount.of(BigDecimal.valueOf(random.nextLong(round % 3 == 0 ? 0 : -bound, bound), scale)));
            }
            for (Aggregator aggregate : Aggregators.ALL) {
                assertThat(written(aggregate, totals))
                        .isEqualTo(aggregate.result(totals).stripTrailingZeros().toPlainString());
            }
        }
    }

    private static String written(Aggregator aggregate, Totals totals) {
        TextBuffer out = new TextBuffer();
        Amount narrow = aggregate.narrowResult(totals);
        if (narrow == null) {
            Numbers.put(aggregate.result(totals), out);
        } else {
            Numbers.put(narrow, out);
        }
        return out.toString();
    }
}
