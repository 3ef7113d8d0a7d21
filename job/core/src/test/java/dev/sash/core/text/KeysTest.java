package dev.sash.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeysTest {
    @Test
    void compoundKeysNeverCollideAndGiveBackTheirNames() {
        Random random = new Random(1);
        List<String> parts = List.of("a", "|", "\\", "a|", "|a", "a\\", "\\|", "|\\", "\\\\", "\n|");
        Map<String, List<String>> seen = new HashMap<>();
        for (String first : parts) {
            for (String second : parts) {
                String key = Keys.compound(first, second);
                assertThat(seen.put(key, List.of(first, second))).isNull();
                Keys.Named named = new Keys.Named(key, random.nextBoolean() ? "" : first);
                assertThat(Keys.Named.split(named.joined(), 2)).isEqualTo(named);
            }
        }
    }
}
