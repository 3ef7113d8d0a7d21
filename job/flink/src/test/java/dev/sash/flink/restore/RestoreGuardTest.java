package dev.sash.flink.restore;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.spec.UsageException;
import dev.sash.flink.SashJob;
import dev.sash.flink.options.Options;
import dev.sash.flink.spec.JobSpec;
import dev.sash.flink.testing.CountedEvents;
import dev.sash.flink.testing.Jobs;
import dev.sash.flink.testing.Jobs.Running;
import dev.sash.io.source.StoredFixedOptions;
import dev.sash.io.testing.Broker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class RestoreGuardTest {
    private static final String ROLLING = "--pipeline rolling --window 1min --max-window 1h";

    private final JobSpec anyJob = Options.parse((ROLLING + " --events events.csv").split(" "));

    @Test
    void namesEachChangedOptionWithBothValues() {
        assertThat(RestoreGuard.problems(
                        Map.of("--slide", "10s", "--events.key", "card", "--time", "event"),
                        Map.of("--slide", "1min", "--events.key", "user", "--time", "event", "--rules.key", "key")))
                .containsExactly(
                        "--events.key cannot change across a restore: it was 'card' and is now 'user'.",
                        "--slide cannot change across a restore: it was '10s' and is now '1min'.");
    }

    @Test
    void anOptionThatTheSnapshotLacksHadItsDefault() {
        Map<String, String> old = Map.of("--pipeline", "rolling");
        assertThat(RestoreGuard.problems(old, Map.of("--pipeline", "rolling", "--emit", "final", "--rules.key", "k")))
                .isEmpty();
        assertThat(RestoreGuard.problems(old, Map.of("--pipeline", "rolling", "--emit", "arrival")))
                .containsExactly("--emit cannot change across a restore: it was 'final' and is now 'arrival'.");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void refusesChangesAndLeavesTheSnapshotUsable(boolean savepoint) {
        Broker broker = Broker.shared();
        String events = broker.topic("events", 1);
        String input = " --max-delay 0s --kafka.servers " + broker.servers() + " --events kafka:" + events;
        broker.send(events, event(0), event(1));
        String snapshot;
        Configuration checkpointed =
                Jobs.parallel(2).set(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ofHours(1));
        try (Running job = Jobs.start(checkpointed, (ROLLING + input).split(" "))) {
            job.awaitThat(() -> job.metrics().total("recordsIn") == 2);
            snapshot = savepoint ? job.stop() : job.checkpoint();
        }
        Map<String, String> refusals = Map.of(
                ROLLING + " --events.key card",
                "--events.key cannot change across a restore: it was 'key' and is now 'card'.",
                ROLLING + " --approach sql",
                "--approach cannot change across a restore: it was 'state' and is now 'sql'.",
                "--pipeline sliding --slide 10s --window 1min",
                "--pipeline cannot change across a restore: it was 'rolling' and is now 'sliding'.");
        broker.send(events, event(90));

        refusals.forEach((changed, refusal) -> assertThatThrownBy(
                        () -> Jobs.start(Jobs.restoring(snapshot, 2), (changed + input).split(" ")))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(refusal));

        String allowed = "--pipeline rolling --window 2min --kafka.stop latest" + input;
        try (Running job = Jobs.start(Jobs.restoring(snapshot, 3), allowed.split(" "))) {
            job.awaitEnd();
            assertThat(job.metrics().total("recordsIn")).isEqualTo(1);
            assertThat(job.rows()).last().asString().contains("\"count\":3");
        }
    }

    @Test
    void namesASnapshotThatCannotBeRead(@TempDir Path folder) throws IOException {
        Path cutShort = Files.createDirectory(folder.resolve("cut"));
        Files.write(cutShort.resolve("_metadata"), new byte[2]);
        Path foreign = Files.writeString(folder.resolve("notes.txt"), "not a snapshot at all");

        for (Path snapshot : List.of(folder.resolve("missing"), folder, cutShort, foreign)) {
            assertThatThrownBy(() -> RestoreGuard.check(Jobs.restoring(snapshot.toString(), 1), anyJob))
                    .isInstanceOf(UsageException.class)
                    .hasMessageStartingWith("Cannot read the snapshot " + snapshot);
        }
    }

    @Test
    void refusesTheFormatOfALaterRelease() {
        ByteWriter out = new ByteWriter();
        StoredFixedOptions.write(Map.of(), out);
        byte[] stored = out.toArray();
        stored[stored.length - 2]++; // The version stands before the count of options.

        assertThatThrownBy(() -> StoredFixedOptions.read(new ByteReader(stored)))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("a later release");
    }

    @Test
    void aRefusalThatOnlyTheEnumeratorSeesFailsTheJob() {
        CountedEvents events = new CountedEvents();
        String savepoint;
        try (Running job = Jobs.start(events.options().split(" "))) {
            savepoint = job.stop();
        }
        StreamExecutionEnvironment env = new StreamExecutionEnvironment(Jobs.parallel(1));
        SashJob.assemble(env, Options.parse((events.options() + " --events.key card").split(" ")));
        StreamGraph graph = env.getStreamGraph();
        graph.setSavepointRestoreSettings(SavepointRestoreSettings.forPath(savepoint));

        assertThat(Jobs.cluster()
                        .submit(graph)
                        .end()
                        .orTimeout(30, SECONDS)
                        .join()
                        .orElseThrow())
                .rootCause()
                .hasMessageContaining("--events.key cannot change");
    }

    private static String event(int second) {
        return "{\"key\":\"a\",\"amount\":1,\"time\":" + (1_600_000_000 + second) + "}";
    }
}
