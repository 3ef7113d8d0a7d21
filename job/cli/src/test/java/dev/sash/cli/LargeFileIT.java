package dev.sash.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.cli.Installed.Ended;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class LargeFileIT {
    private static final int HEAP_MEGABYTES = 128;
    private static final int EVENTS = 3_000_000;
    private static final int KEYS = 10;
    private static final int HOURS = 50;
    private static final long MIDNIGHT = 1_611_878_400_000L;

    /** It shares no factor with the number of events, so its multiples visit each once. */
    private static final long STRIDE = 1_000_003;

    @Test
    void aShuffledFileLargerThanTheHeapIsTotalledAndShowsItsProgress(@TempDir Path folder) throws IOException {
        Path events = folder.resolve("e.csv");
        try (Writer out = Files.newBufferedWriter(events)) {
            out.write("key,time\n");
            for (long i = 0; i < EVENTS; i++) {
                long n = i * STRIDE % EVENTS;
                long time = MIDNIGHT + n * (HOURS * 3_600_000L / EVENTS);
                out.write("00000000-0000-0000-0000-00000000000" + n % KEYS + "," + time + "\n");
            }
        }
        assertThat(Files.size(events)).isGreaterThan(HEAP_MEGABYTES << 20);

        Ended run = Installed.run(
                folder,
                "SASH_JAVA_OPTS+=' -Xmx" + HEAP_MEGABYTES + "m -Dsash.terminal.err=true'; sash run --pipeline sliding"
                        + " --window 1h --slide 1h --aggregates count --events e.csv");

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.rows())
                .hasSize(KEYS * HOURS)
                .allMatch(row -> row.endsWith("\"count\":" + EVENTS / KEYS / HOURS + "}"));
        assertThat(run.err()).containsPattern("Reading +\\d+% ");
    }
}
