package dev.sash.core.expr;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            =,  false, true,  false
            !=, true,  false, true
            <,  true,  false, false
            <=, true,  true,  false
            >,  false, false, true
            >=, false, true,  true
            """)
    void holdsForLessEqualOrGreater(String symbol, boolean less, boolean equal, boolean greater) {
        assertThat(Stream.of(-1, 0, 1).map(Comparison.withSymbol(symbol)::holds))
                .containsExactly(less, equal, greater);
    }
}
