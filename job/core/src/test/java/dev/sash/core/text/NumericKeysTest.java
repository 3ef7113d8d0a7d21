package dev.sash.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumericKeysTest {
    @ParameterizedTest
    @CsvSource({
        "1001, false, 1001",
        "1000, false, 1000",
        "1001.0, true, 1001",
        "-70.00, true, -70",
        "1.2345678E7, true, 12345678",
        "4.11111E+15, false, 4.11111E+15",
        "1.50, false, 1.5",
        "007, false, 7",
        "10.0.0.0, false, 10.0.0.0",
        "v1.0, false, v1.0",
        "1.0E999999999, false, 1.0E999999999",
        "'', false, ''"
    })
    void knowsAWholeNumberInAFloatsSpelling(String key, boolean wholeWithPoint, String value) {
        assertThat(NumericKeys.isWholeWithPoint(key)).isEqualTo(wholeWithPoint);
        assertThat(NumericKeys.byValue(key)).isEqualTo(value);
    }
}
