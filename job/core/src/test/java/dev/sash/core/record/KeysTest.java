package dev.sash.core.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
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

    @Test
    void aSingleKeyIsToldFromAKeyWithAName() {
        List<String> texts = new ArrayList<>(List.of(""));
        for (int i = 0; texts.get(i).length() < 4; i++) {
            for (String next : List.of("a", "|", "\\")) {
                texts.add(texts.get(i) + next);
            }
        }
        for (String key : texts) {
            for (String name : texts) {
                Keys.Named split = Keys.Named.split(new Keys.Named(Keys.escapeSingle(key), name).joined(), 1);
                assertThat(List.of(Keys.unescapeSingle(split.key()), split.name()))
                        .containsExactly(key, name);
            }
        }
        assertThat(Keys.escapeSingle("DOMAIN\\kim")).isEqualTo("DOMAIN\\kim");
    }
}
