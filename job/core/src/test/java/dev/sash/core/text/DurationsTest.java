package dev.sash.core.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({
        "90s, 90000, 90s",
        "60 secs, 60000, 1min",
        "15MIN, 900000, 15min",
        "5m, 300000, 5min",
        "2 h, 7200000, 2h",
        "1.5 hours, 5400000, 90min",
        "30d, 2592000000, 30d",
        "PT5M, 300000, 5min",
        "-P1DT1S, -86401000, -86401s",
        "PT-0.5S, -500, -500ms",
        "-1min, -60000, -1min",
        "+250 millis, 250, 250ms",
        "2000µs, 2, 2ms",
        "0, 0, 0s"
    })
    void readsAndSpells(String text, long millis, String spelling) {
        assertThat(Durations.parse(text)).isEqualTo(millis);
        assertThat(Durations.format(millis)).isEqualTo(spelling);
    }

    @ParameterizedTest
    @CsvSource({
        "60, has no unit",
        "1 week, unknown unit",
        "1M, (30d) or minutes (1min)",
        "-3 M, (30d) or minutes (1min)",
        "1 month, (30d) or minutes (1min)",
        "6mo, (30d) or minutes (1min)",
        "P1M, (30d) or minutes (1min)",
        "1500us, whole number of milliseconds",
        "1.500s, thousands mark",
        "99999999999999999999d, thousand years",
        "1e999999999s, not a duration",
        "'', not a duration"
    })
    void refuses(String text, String cause) {
        assertThatThrownBy(() -> Durations.parse(text))
                .isInstanceOf(BadText.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aGivenUnitAppliesToBareNumbersOnly() {
        assertThat(Durations.parse("60.0", 1000, "")).isEqualTo(60_000);
        assertThat(Durations.parse("60ms", 1000, "")).isEqualTo(60);
    }
}
