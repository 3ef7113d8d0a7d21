package dev.sash.flink.options;

import static dev.sash.flink.options.OptionsTest.FILES;
import static dev.sash.flink.options.OptionsTest.KAFKA;
import static dev.sash.flink.options.OptionsTest.SIDES;
import static dev.sash.flink.options.OptionsTest.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.sash.core.spec.UsageException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RefusedOptionsTest {
    private static final String INTERVAL = "--pipeline interval-join --lower 0s --upper 1s" + SIDES;
    private static final String TTL = "--pipeline ttl-join --ttl 1s" + SIDES;

    private static List<String> problems(String line) {
        return catchThrowableOfType(UsageException.class, () -> parse(line))
                .getMessage()
                .lines()
                .toList();
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments("--events e.csv", "needs --pipeline rolling|sliding"),
                arguments("--pipeline rolling --window 1s", "needs --events"),
                arguments("--pipeline rolling --events e.csv", "needs --rules INPUT, --window DURATION or both"),
                arguments(FILES + " --max-windw 1h", "--max-windw is not an option. Did you mean --max-window?"),
                arguments(FILES + " --amount price", "Did you mean --events.amount?"),
                arguments(FILES + " --window 2min", "--window is given more than once"),
                arguments(FILES + " --zone", "--zone needs a value"),
                arguments(FILES + " stray", "'stray' belongs to no option"),
                arguments(FILES + " --slide 1s", "--slide is for --pipeline sliding, not rolling"),
                arguments(FILES + " --emit change", "--emit change is for --pipeline sliding"),
                arguments(FILES + " --max-window 1s", "--window 1min is longer than --max-window 1s"),
                arguments(FILES + " --rules.key card", "--rules.key needs --rules"),
                arguments(FILES + " --aggregates sum,median", "--aggregates: 'median' is not one of sum, count"),
                arguments(FILES + " --zone Mars/Olympus", "--zone: 'Mars/Olympus' is not a zone"),
                arguments(FILES + " --events.where amount", "--events.where: "),
                arguments(FILES + " --state-memory 12", "--state-memory: '12' is not a size"),
                arguments(FILES + " --output e.csv", "--output e.csv is also the input --events"),
                arguments(FILES + " --output socket://localhost:1", "--output: takes -, a file or kafka:TOPIC"),
                arguments(FILES + " --output kafka:t", "needs --kafka.servers"),
                arguments(FILES + " --rules socket://localhost", "is not socket://HOST:PORT"),
                arguments(
                        FILES + " --approach datastream",
                        "cannot serve --pipeline rolling. Use --approach state or sql"),
                arguments(FILES + " --approach sql --events.id id", "cannot serve --events.id. Use --approach state"),
                arguments(FILES + " --approach sql --emit arrival", "cannot serve --emit arrival"),
                arguments(KAFKA + " --max-delay -1s", "--max-delay: cannot be negative"),
                arguments(KAFKA + " --window 60", "--window: "),
                arguments(KAFKA + " --kafka.start yesterday", "--kafka.start: 'yesterday' is not"),
                arguments(KAFKA + " --events.columns a,b", "needs --events.format csv"),
                arguments(KAFKA + " --state-ttl 24h", "is too short"),
                arguments("--pipeline sliding --events e.csv --window 30d --slide 1s", "--emit change"),
                arguments("--pipeline interval-join --lower 2s --upper 1s" + SIDES, "--lower 2s is above --upper 1s"),
                arguments(INTERVAL + " --approach datastream --join-mode left", "Use --approach state or sql"),
                arguments(INTERVAL + " --approach sql --join-mode asof", "Use --approach state"),
                arguments(TTL + " --join-mode asof", "--join-mode asof is for --pipeline interval-join"),
                arguments(TTL + " --approach sql", "--time processing --emit changelog"),
                arguments(
                        TTL + " --approach sql --time processing --emit changelog --left.refresh match",
                        "cannot serve --left.refresh match"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void oneFaultGivesOneLineThatNamesIt(String line, String expected) {
        assertThat(problems(line)).singleElement().asString().contains(expected);
    }

    @Test
    void everyProblemIsListed() {
        assertThat(problems("--pipeline sliding --window soon --lower 1s --outptu x"))
                .extracting(problem -> problem.replaceAll(".*?(--(?!pipeline)[a-z]+).*", "$1"))
                .containsExactlyInAnyOrder("--outptu", "--window", "--lower", "--events", "--slide");
    }

    @Test
    void aSecretInTheWrongPlaceIsNotRepeated() {
        assertThat(problems(FILES + " --kafka.ssl.key.password hunter2 --kafka.sasl.password=hunter2"
                        + " --kafka.servers me:hunter2@localhost:9092"))
                .hasSize(3)
                .noneMatch(problem -> problem.contains("hunter2"));
    }
}
