package dev.sash.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sash.cli.Installed.Ended;
import dev.sash.cli.Installed.Started;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Interrupts a run from one file to another. */
@Tag("slow")
class ResumeIT {
    private static final int EVENTS = 1_500_000;
    private static final String COMMAND = "exec sash run --pipeline rolling --window 1min --aggregates count"
            + " --events e.csv --events.columns key,time --events.time-format epoch-ms --output out.csv ";

    @TempDir
    Path folder;

    private Path output;
    private Path partial;

    @BeforeEach
    void writeFiles() throws IOException {
        Files.write(
                folder.resolve("e.csv"),
                IntStream.range(0, EVENTS)
                        .mapToObj(i -> "k" + i % 1000 + "," + i)
                        .toList());
        output = Files.writeString(folder.resolve("out.csv"), "old\n");
        partial = folder.resolve("out.csv.partial");
    }

    private void awaitBytes(long bytes) {
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(5))
                .until(() -> partial.toFile().length() > bytes);
    }

    /** The order of different keys' rows depends on the parallelism. */
    private List<String> digest() {
        return Installed.run(folder, "LC_ALL=C sort out.csv | cksum; wc -l < out.csv")
                .rows();
    }

    @Test
    void everyRowIsWrittenOnceThroughKillsAndRescaling() {
        String resumable =
                COMMAND + "--state-dir state -D execution.checkpointing.interval=50ms -D parallelism.default=";
        for (int run = 1; run <= 3; run++) {
            try (Started killed = Installed.start(folder, resumable + run)) {
                awaitBytes(run * 25_000_000L);
                assertThat(Installed.read(killed.err()).contains("Resuming")).isEqualTo(run > 1);
            }
            assertThat(output).hasContent("old");
        }
        Ended last = Installed.run(folder, resumable + 1);
        assertThat(last.status()).as(last.err()).isZero();
        assertThat(last.err()).contains("Resuming").doesNotContain("1,500,000 rows");
        List<String> resumed = digest();

        Ended again = Installed.run(folder, resumable + 1);
        assertThat(again.err()).contains("starts from the beginning", "1,500,000 rows");
        assertThat(resumed).isEqualTo(digest()).map(String::strip).endsWith(String.valueOf(EVENTS + 1));
    }

    @Test
    void aStopWithNoStateDirLeavesTheOldFile() {
        try (Started run = Installed.start(folder, COMMAND)) {
            awaitBytes(0);
            Ended stopped = run.stop();

            assertThat(stopped.err()).contains("out.csv was not written");
            assertThat(stopped.status()).isEqualTo(1);
        }
        assertThat(output).hasContent("old");
        assertThat(partial).doesNotExist();
    }
}
