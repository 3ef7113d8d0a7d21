package dev.sash.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sash.cli.Installed.Ended;
import dev.sash.cli.Installed.Started;
import dev.sash.core.bytes.FormatVersion;
import dev.sash.core.record.Event;
import dev.sash.flink.restore.StoredJob;
import dev.sash.flink.testing.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Resumes the {@code --state-dir} that each released format version has left in the repository. */
class StoredStateDirIT {
    private static final String COMMAND =
            "exec sash run --pipeline rolling --events e.csv --rules r.csv --state-dir state ";

    private final Workload workload =
            new Workload("--pipeline rolling --max-window 6s", StoredJob.longFile(1_600_000_000_000L));

    @TempDir
    Path folder;

    @BeforeEach
    void writeTheInputs() throws IOException {
        List<String> lines = new ArrayList<>(List.of("key,amount,time"));
        workload.records().stream()
                .filter(Event.class::isInstance)
                .map(Event.class::cast)
                .forEach(event ->
                        lines.add(event.key() + "," + event.amount() + "," + Instant.ofEpochMilli(event.time())));
        Files.writeString(folder.resolve("e.csv"), String.join("\n", lines));
        Files.writeString(folder.resolve("r.csv"), "key,name,window,when\n*,large,6s,sum > 9\n");
        Path current = stored(FormatVersion.CURRENT);
        if (Boolean.getBoolean("sash.write-savepoints") && Files.notExists(current)) {
            stopInTheMiddle(current);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = 1)
    void goesOnToTheRowsOfAnUnbrokenRun(int version) throws IOException {
        Ended resumed = Installed.run(
                folder, "cp -R '" + stored(version) + "/state' .; " + COMMAND + "-D parallelism.default=2");

        assertThat(resumed.status()).as(resumed.err()).isZero();
        assertThat(resumed.rows()).isNotEmpty();
        List<String> rows = new ArrayList<>(Files.readAllLines(stored(version).resolve("rows.jsonl")));
        assertThat(rows).isNotEmpty();
        rows.addAll(resumed.rows());
        assertThat(rows).containsExactlyInAnyOrderElementsOf(workload.expected());
    }

    /** So little memory makes the run slow enough to be stopped. */
    private void stopInTheMiddle(Path target) throws IOException {
        try (Started run = Installed.start(folder, COMMAND + "--state-memory 2kb")) {
            await().atMost(Duration.ofMinutes(1))
                    .pollInterval(Duration.ofMillis(5))
                    .until(() -> run.rows().size() > 20);
            Ended stopped = run.stop();
            assertThat(stopped.err()).contains("The same command resumes");
            Files.write(Files.createDirectories(target).resolve("rows.jsonl"), stopped.rows());
            assertThat(Installed.run(folder, "mv state '" + target + "'").status())
                    .isZero();
        }
    }

    private static Path stored(int version) {
        return Installed.REPOSITORY.resolve("job/cli/src/test/resources/state-dirs/v" + version);
    }
}
