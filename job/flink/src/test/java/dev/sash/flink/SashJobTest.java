package dev.sash.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.core.spec.UsageException;
import dev.sash.flink.options.Options;
import dev.sash.flink.testing.Jobs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SashJobTest {
    @TempDir
    Path folder;

    private Path events;

    @BeforeEach
    void writeEvents() throws IOException {
        events = Files.writeString(
                Files.createDirectory(folder.resolve("in")).resolve("events.csv"),
                "key,amount,time\na,1,2021-01-29 07:59\na,2,2021-01-29 08:01\n");
    }

    private StreamExecutionEnvironment assemble(Map<String, String> settings, Object... args) {
        StreamExecutionEnvironment env = new StreamExecutionEnvironment(Configuration.fromMap(settings));
        Stream<String> all =
                Stream.concat(Stream.of("--pipeline=rolling"), Stream.of(args).map(Object::toString));
        SashJob.assemble(env, Options.parse(all.toArray(String[]::new)));
        return env;
    }

    private void assertRefused(String message, Object... args) {
        assertThatThrownBy(() -> assemble(Map.of(), args))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sliding --slide 1d --events FILE", "window-join --left FILE --right FILE"})
    void aDayOfSummerTimeIsOneWindow(String pipeline) throws IOException {
        Files.writeString(events, "key,amount,time\na,1,2024-07-01 00:30\na,2,2024-07-01 23:30\n");
        String options = "--zone Europe/Berlin --window 1d --pipeline " + pipeline.replace("FILE", events.toString());
        assertThat(Jobs.rows(options.split(" ")))
                .hasSize(pipeline.startsWith("sliding") ? 1 : 4)
                .allMatch(row -> row.contains(
                        "\"window_start\":\"2024-06-30T22:00:00.000Z\",\"window_end\":\"2024-07-01T22:00:00.000Z\""));
    }

    @Test
    void anAsofJoinUsesEveryDigitOfItsTimes() throws IOException {
        Path trades = Files.writeString(folder.resolve("trades.csv"), "key,time\na,2024-07-01T10:00:00.000400Z\n");
        Path quotes = Files.writeString(
                folder.resolve("quotes.csv"),
                "key,time,n\na,2024-07-01T10:00:00.000200Z,past\na,2024-07-01T10:00:00.000800Z,future\n");
        String options = "--pipeline interval-join --join-mode asof --lower -1s --upper 0s --left " + trades
                + " --right " + quotes;
        assertThat(Jobs.rows(options.split(" "))).singleElement().asString().contains("past");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "America/Los_Angeles"})
    void aLocalDayIsOneWindowInAnyZoneOfTheMachine(String machineZone) {
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone(machineZone));
        try {
            assertThat(Jobs.rows(
                            "--pipeline=sliding",
                            "--window=1d",
                            "--slide=1d",
                            "--zone=Asia/Shanghai",
                            "--events=" + events))
                    .containsExactly("{\"key\":\"a\",\"window_start\":\"2021-01-28T16:00:00.000Z\","
                            + "\"window_end\":\"2021-01-29T16:00:00.000Z\",\"sum\":3,\"count\":2}");
        } finally {
            TimeZone.setDefault(before);
        }
    }

    @Test
    void anOutputThatIsAnInputUnderAnyNameIsRefused() throws IOException {
        Path in = folder.resolve("in");
        List<Path> aliases = List.of(
                in.resolve("../in/events.csv"),
                Files.createSymbolicLink(folder.resolve("soft.csv"), events),
                Files.createLink(folder.resolve("hard.csv"), events),
                Files.createSymbolicLink(folder.resolve("via"), in).resolve("events.csv"));
        for (Path alias : aliases) {
            assertRefused("would write into the input --events", "--window=1h", "--events", events, "--output", alias);
            assertRefused("would write into the input --events", "--window=1h", "--events", in, "--rejects", alias);
        }
        assertRefused("would write into", "--window=1h", "--events", in, "--output", folder.resolve("via/new.csv"));
    }

    @Test
    void anOutputThatCannotBeWrittenIsRefused() {
        String input = "--events=" + events;
        assertRefused("is a folder", "--window=1h", input, "--output", folder);
        assertRefused("there is no folder", "--window=1h", input, "--output", folder.resolve("missing/out.csv"));
        assertRefused(
                "is the file of --output",
                "--window=1h",
                input,
                "--output=" + folder.resolve("out.csv"),
                "--rejects=" + folder.resolve("./out.csv"));
    }

    @Test
    void aRulesFileWithOnlyAHeaderMeansNoRulesIfThereIsADefaultWindow() throws IOException {
        Path rules = Files.writeString(folder.resolve("rules.csv"), "key,window\n");

        assertThat(Jobs.rows("--pipeline=rolling", "--window=1h", "--events=" + events, "--rules=" + rules))
                .hasSize(2)
                .last()
                .asString()
                .endsWith("\"sum\":3,\"count\":2}");
        assertRefused("has no records, so no key has a window", "--events", events, "--rules", rules);
        assertRefused("no column 'ts'", "--window=1h", "--events", events, "--rules", rules, "--rules.time=ts");
    }

    @Test
    void theStateTtlMustOutlastTheLongestRuleOfAFile() throws IOException {
        Path rules = Files.writeString(folder.resolve("rules.csv"), "key,window\na,30d\n");

        assertRefused("--state-ttl 7d is too short", "--events", events, "--rules", rules, "--state-ttl=7d");
    }

    @ParameterizedTest
    @CsvSource({
        "execution.checkpointing.unaligned.enabled, true",
        "execution.checkpointing.mode, AT_LEAST_ONCE",
        "execution.runtime-mode, BATCH"
    })
    void settingsThatWouldGiveWrongRowsAreRefused(String key, String value) {
        assertThatThrownBy(() -> assemble(Map.of(key, value), "--window=1h", "--events", events))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(key);
    }

    @Test
    void theUsersSettingsWinOverTheJobsOwn() {
        assertThat(assemble(Map.of(), "--window=1h", "--events", events).getMaxParallelism())
                .isEqualTo(120);
        assertThat(assemble(Map.of("pipeline.max-parallelism", "720"), "--window=1h", "--events", events)
                        .getMaxParallelism())
                .isEqualTo(720);
    }
}
