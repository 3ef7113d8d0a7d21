package dev.sash.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sash.cli.Installed.Ended;
import dev.sash.cli.Installed.Started;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs that fill their heap or their disk. */
@Tag("slow")
class ExhaustionIT {
    private static final String RUN = "sash run --pipeline rolling --window 30d --output /dev/null --events ";

    @TempDir
    Path folder;

    @Test
    void aFullHeapEndsTheRunWithItsCause() throws IOException {
        Files.writeString(folder.resolve("events.csv"), "key,amount,time\n" + events(1_000_000));

        Ended run = Installed.run(folder, "SASH_JAVA_OPTS+=' -Xmx64m' " + RUN + "events.csv --state-memory 4gb");

        assertThat(run.err()).startsWith("sash: Out of memory.");
        assertThat(run.status()).isOne();
    }

    @Test
    void aFullStateFolderEndsTheRunWithItsCause() throws IOException {
        String onSmallDisk = "mkdir -p disk; unshare -Urm bash -c 'mount -t tmpfs -o size=64k none disk && %s'";
        assumeTrue(
                Installed.run(folder, onSmallDisk.formatted("true")).status() == 0,
                "This user may not mount a file system of its own");

        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Started sash = Installed.start(
                        folder,
                        onSmallDisk.formatted(
                                RUN + "socket://127.0.0.1:" + server.getLocalPort() + " --state-dir disk/state"))) {
            server.setSoTimeout(60_000);
            try (Socket peer = server.accept()) {
                peer.getOutputStream().write(events(20_000).getBytes(UTF_8));
                Ended run = sash.end();

                assertThat(run.err())
                        .contains("sash: Cannot write a checkpoint to ", "disk/state", "No space left on device");
                assertThat(run.status()).isOne();
            }
        }
    }

    private static String events(int keys) {
        return IntStream.range(0, keys)
                .mapToObj(key -> "card-" + key + ",1," + (1_600_000_000_000L + key) + "\n")
                .collect(joining());
    }
}
