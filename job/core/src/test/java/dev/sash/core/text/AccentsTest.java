package dev.sash.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class AccentsTest {
    @Test
    void accentsAreComposedUnlessTheyPileUp() {
        assertThat(Accents.composed("Zoe\u0308")).isEqualTo("Zoë");
        String pile = "e" + "\u0301\u0323".repeat(250_000);
        assertThat(Accents.composed(pile)).isSameAs(pile);
    }
}
