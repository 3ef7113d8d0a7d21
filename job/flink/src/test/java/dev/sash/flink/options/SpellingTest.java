package dev.sash.flink.options;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SpellingTest {
    private static final List<String> KNOWN = List.of("job", "parallelisms", "parallelism");

    @Test
    void theNearestWordWithinTheLimitWins() {
        assertThat(Spelling.nearest("paralelism", KNOWN)).contains("parallelism");
        assertThat(Spelling.nearest("paralellizm", KNOWN)).contains("parallelism");
        assertThat(Spelling.nearest("paralellizm", KNOWN, 2)).isEmpty();
    }

    @Test
    void aShortWordIsAllowedFewerEdits() {
        assertThat(Spelling.nearest("jab", KNOWN)).contains("job");
        assertThat(Spelling.nearest("jar", KNOWN)).isEmpty();
    }
}
