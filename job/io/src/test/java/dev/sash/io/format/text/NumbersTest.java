package dev.sash.io.format.text;
import dev.sash.io.format.TextBuffer;
import dev.sash.io.format.json.JsonText;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.text.AmountParser;
import dev.sash.core.aggregate.Aggregate;
import dev.sash.core.aggregate.Totals;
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
        TextBuffer out = new TextBuffer();

        Numbers.put(Aggregate.AVG, totals, JsonText.NULL, out);

        assertThat(out).hasToString(average);
        assertThat(Aggregate.AVG.of(totals)).isEqualByComparingTo(average);
    }
}
