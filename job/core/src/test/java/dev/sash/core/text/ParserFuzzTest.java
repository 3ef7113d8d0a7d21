package dev.sash.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.expr.Conditions;
import dev.sash.core.value.Amount;
import dev.sash.core.value.Times;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Any text gives a sound value or a {@link BadText}. Texts are good ones, changed at random. */
@Timeout(30)
class ParserFuzzTest {
    private static final long SEED = 20_210_129;
    private static final int ROUNDS = 15_000;
    private static final List<String> PIECES = List.of(
            "0",
            "1",
            "9",
            "000",
            "999999999",
            "-",
            "+",
            ".",
            ",",
            ":",
            "/",
            " ",
            "\u00A0",
            "'",
            "\"",
            "e",
            "e999999999",
            "e-999999999",
            "T",
            "Z",
            "W",
            "P",
            "[",
            "]",
            "$",
            "=",
            "<",
            " and ",
            "s",
            "d",
            "\u0663",
            "\uD83D",
            "\0");

    @Test
    void amounts() {
        for (Character decimal : Arrays.asList(null, '.', ',')) {
            AmountParser parser = new AmountParser(decimal, true, "--x");
            fuzz(List.of("1.5", "-1,234.50", "1.234,5", "2e3", "999999999999999999"), text -> {
                Amount amount = parser.parse(text);
                assertThat(amount.attos()).isBetween(0L, Amount.ATTOS_PER_UNIT - 1);
                assertThat(amount).isEqualTo(parser.parse(" " + text)); // The blank avoids the fast path.
                assertThat(AmountParser.POINT.parse(amount.toString())).isEqualTo(amount);
            });
        }
    }

    @Test
    void times() {
        List<String> good = List.of(
                "2021-01-29T16:00:10.123+01:00",
                "2021/3/28 2:30 PM",
                "20210129T160010Z",
                "2021-W04-5",
                "2021-01-29T16:00[Asia/Tokyo]",
                "1611936010.5",
                "45355.375",
                "29.01.2021 16:00");
        for (String format : Arrays.asList(null, "epoch-s", "epoch-ns", "spreadsheet", "dd.MM.yyyy HH:mm")) {
            TimeParser parser = new TimeParser(format, ZoneId.of("Europe/Berlin"), "--x");
            fuzz(good, text -> {
                long time = text.length() % 2 == 0 ? parser.parse(text) : parser.parseNumber(text);
                assertThat(time).isBetween(Times.EARLIEST, Times.LATEST);
            });
        }
    }

    @Test
    void durations() {
        fuzz(List.of("90s", "-1.5 h", "P1DT2H3M4.5S", "15min"), text -> {
            long millis = Durations.parse(text);
            assertThat(millis).isBetween(-Times.LONGEST, Times.LONGEST);
            assertThat(Durations.parse(Durations.format(millis))).isEqualTo(millis);
        });
    }

    @Test
    void conditions() {
        List<String> good = List.of("sum > 1000 and count >= 3", "avg!=1.5e3", "'a b' = \"c\" and d<'e''f'");
        fuzz(good, text -> assertThat(Conditions.thresholds(text)).isNotEmpty());
        fuzz(good, text -> {
            String spelling = Conditions.format(Conditions.parse(text));
            assertThat(Conditions.format(Conditions.parse(spelling))).isEqualTo(spelling);
        });
    }

    private static void fuzz(List<String> good, Consumer<String> check) {
        Random random = new Random(SEED);
        int values = 0;
        for (int round = 0; round < ROUNDS; round++) {
            String text = changed(good.get(random.nextInt(good.size())), random);
            try {
                check.accept(text);
                values++;
            } catch (BadText e) {
                assertThat(e.getMessage()).hasSizeLessThan(400);
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("seed " + SEED + ", round " + round + ": " + BadText.quote(text), e);
            }
        }
        assertThat(values).as("texts that were read").isBetween(ROUNDS / 100, ROUNDS - ROUNDS / 100);
    }

    private static String changed(String good, Random random) {
        StringBuilder text = new StringBuilder(good);
        for (int edits = random.nextInt(4); edits > 0; edits--) {
            int at = random.nextInt(text.length() + 1);
            int copies = random.nextInt(50) == 0 ? 1 << random.nextInt(15) : random.nextInt(2);
            text.replace(
                    at,
                    at + random.nextInt(3),
                    PIECES.get(random.nextInt(PIECES.size())).repeat(copies));
        }
        return text.toString();
    }
}
