package dev.sash.flink.options;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.aggregate.StandardAggregator;
import dev.sash.core.record.Input;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.value.Times;
import dev.sash.flink.spec.Approach;
import dev.sash.flink.spec.JobSpec;
import dev.sash.io.connector.InputSpec;
import dev.sash.io.connector.KafkaSpec;
import dev.sash.io.connector.file.ConsoleConnector;
import dev.sash.io.connector.kafka.KafkaConnector;
import dev.sash.io.schema.FieldSpec.Role;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
    static final String FILES = "--pipeline rolling --events e.csv --window 1min";
    static final String KAFKA = "--pipeline rolling --events kafka:events --rules kafka:rules --output kafka:totals"
            + " --kafka.servers localhost:9092";
    static final String SIDES = " --left l.csv --right r.csv";

    static JobSpec parse(String line) {
        return Options.parse(line.split(" "));
    }

    private static Options.Parsed override(String deployed, String flags) {
        return Options.read(Arguments.parse(deployed.split(" ")), Arguments.parse(flags.split(" ")));
    }

    @Test
    void filesHaveNoDelayAndWriteToTheConsole() {
        JobSpec spec = parse(FILES);

        assertThat(spec.clock()).isEqualTo(new ClockSpec(false, 0, 0, false));
        assertThat(spec.output()).isEqualTo(ConsoleConnector.OUT);
        assertThat(spec.rejects()).isEqualTo(ConsoleConnector.ERR);
        assertThat(((WindowSpec) spec.query()).maxWindow()).isEqualTo(60_000);
        assertThat(((WindowSpec) spec.query()).aggregates())
                .containsExactly(StandardAggregator.SUM, StandardAggregator.COUNT);
    }

    @Test
    void kafkaHasTheDefaultsOfAStream() {
        JobSpec spec = parse(KAFKA);

        assertThat(spec.clock()).isEqualTo(new ClockSpec(false, 5_000, 60_000, false));
        assertThat(spec.rejects()).isEqualTo(new KafkaConnector("totals.rejects"));
        assertThat(spec.maxRejects()).isEqualTo(1_000);
        assertThat(spec.kafka()).isEqualTo(new KafkaSpec("localhost:9092", null, KafkaSpec.EARLIEST, false, true));
        assertThat(spec.inputs()).extracting(InputSpec::idleAfter).containsExactly(30_000L, 30_000L);
        assertThat(((WindowSpec) spec.query()).maxWindow())
                .isEqualTo(Duration.ofDays(1).toMillis());
        assertThat(parse(KAFKA + " --approach sql").clock().grace()).isZero();
        assertThat(parse(KAFKA + " --time processing").clock()).isEqualTo(new ClockSpec(true, 0, 0, true));
    }

    @Test
    void valuesMayBeginWithADashOrAnAtSign() {
        JobSpec spec = parse("--pipeline interval-join --lower -1min --upper=-1s --left kafka:a --left.key @key"
                + " --left.time @timestamp --right socket://localhost:9000 --output - --kafka.servers localhost:9092"
                + " --kafka.start 2021-01-29T16:00:00Z");

        assertThat(spec.query()).isEqualTo(new JoinSpec.Interval(JoinMode.INNER, -60_000, -1_000));
        InputSpec left = spec.input(Input.LEFT).orElseThrow();
        assertThat(left.fields().key()).containsExactly("@key");
        assertThat(left.fields().field(Role.TIME)).isEqualTo("@timestamp");
        assertThat(spec.input(Input.RIGHT).orElseThrow().idleAfter()).isEqualTo(2_000);
        assertThat(spec.kafka().start())
                .isEqualTo(Instant.parse("2021-01-29T16:00:00Z").toEpochMilli());
    }

    @ParameterizedTest
    @CsvSource({"UTC, 1d, 0", "Asia/Shanghai, 1d, 960", "America/New_York, 1d, 300", "Asia/Kolkata, 1h, 30"})
    void theOffsetPutsLocalMidnightOnAnEdge(String zone, String window, long minutes) {
        JobSpec spec = parse("--pipeline window-join --window " + window + " --zone " + zone + SIDES);

        assertThat(((JoinSpec.Window) spec.query()).offset()).isEqualTo(minutes * 60_000);
    }

    @ParameterizedTest
    @CsvSource({
        "INNER, false, false",
        "LEFT, true, false",
        "RIGHT, false, true",
        "FULL, true, true",
        "ANTI, true, false"
    })
    void aMatchRefreshesTheSidesWhoseUnmatchedRecordsAreWritten(JoinMode mode, boolean left, boolean right) {
        JobSpec spec =
                parse("--pipeline ttl-join --ttl 10s --right.ttl never --state-ttl 1min --join-mode " + mode + SIDES);

        assertThat(spec.query())
                .isEqualTo(new JoinSpec.Ttl(
                        mode,
                        new JoinSpec.Memory(10_000, left),
                        new JoinSpec.Memory(Times.FOREVER, right),
                        Emit.FINAL));
    }

    @Test
    void theLeftSideMayHaveATtlOfItsOwn() {
        JoinSpec.Ttl join = (JoinSpec.Ttl)
                parse("--pipeline ttl-join --ttl 10s --left.ttl 1h" + SIDES).query();

        assertThat(List.of(join.left().ttl(), join.right().ttl())).containsExactly(3_600_000L, 10_000L);
    }

    @Test
    void everyOptionThatIsDeclaredFixedIsStored() {
        List<String> jobs = List.of(
                KAFKA,
                "--pipeline sliding --events e.csv --window 1h --slide 1min",
                "--pipeline interval-join --lower 0s --upper 1s" + SIDES,
                "--pipeline window-join --window 1h" + SIDES,
                "--pipeline ttl-join --ttl 1h" + SIDES);
        List<String> declared = Options.declarations().stream()
                .filter(option -> option.restore.fixes(Pipeline.WINDOW_JOIN, Approach.STATE))
                .map(Option::name)
                .filter(name -> !name.equals("--ttl")) // It is stored as each side's.
                .toList();

        assertThat(jobs.stream().flatMap(job -> parse(job).fixedOptions().keySet().stream()))
                .hasSameElementsAs(declared);
    }

    @Test
    void differentJobsGetDifferentNamesAndTuningKeepsTheName() {
        List<String> jobs = List.of(
                KAFKA,
                KAFKA + " --window 1min",
                KAFKA + " --events.key card",
                KAFKA + " --events.where op=c",
                KAFKA.replace("totals", "sums"),
                KAFKA.replace("kafka:events", "kafka:refunds"));

        assertThat(jobs.stream().map(job -> parse(job).name())).doesNotHaveDuplicates();
        assertThat(parse(KAFKA + " --max-delay 1min --state-memory 1gb").name())
                .isEqualTo(parse(KAFKA).name());
    }

    @Test
    void whatMayChangeAcrossARestoreIsNotFixed() {
        assertThat(parse(KAFKA.replace("totals", "sums") + " --window 1h --max-window 7d --max-delay 1min"
                                + " --aggregates min,max --events.key key --name other")
                        .fixedOptions())
                .isEqualTo(parse(KAFKA).fixedOptions());
    }

    @Test
    void fixedOptionsHaveOneSpelling() {
        String sliding = "--pipeline sliding --events e.csv --window 1h ";

        assertThat(parse(sliding + "--slide 60s --offset -10s").fixedOptions())
                .isEqualTo(parse(sliding + "--slide 1min --offset 50s").fixedOptions())
                .containsKeys("--pipeline", "--approach", "--slide", "--offset", "--events.key", "--events.id")
                .doesNotContainKeys("--window", "--max-window");
        assertThat(parse(sliding + "--slide 1min --approach sql").fixedOptions())
                .containsKey("--window");
        assertThat(parse(sliding + "--slide 1min --aggregates count").fixedOptions())
                .containsEntry("--aggregates", "count alone");
    }

    @Test
    void aFlagWithNoEffectGetsANote() {
        assertThat(Options.read(
                                Arguments.parse(),
                                Arguments.parse((FILES + " --max-delay 1s --delivery at-least-once").split(" ")))
                        .notes())
                .containsExactly(
                        "--max-delay has no effect on files, where nothing is late",
                        "--delivery has no effect with no Kafka output");
    }

    @Test
    void aDeploymentRunsOnFilesWithoutItsKafkaOptions() {
        Options.Parsed parsed = override(
                KAFKA + " --name=prod --rejects kafka:bad --events.format json --events.key card --rules.key @key"
                        + " --max-delay 1min --kafka.config /secrets/client.properties",
                "--events e.csv --rules r.csv --output -");
        JobSpec spec = parsed.spec();

        assertThat(parsed.notes()).isEmpty();
        assertThat(spec)
                .usingRecursiveComparison()
                .ignoringFields("kafka")
                .isEqualTo(parse("--pipeline rolling --events e.csv --rules r.csv --events.key card"));
    }
}
