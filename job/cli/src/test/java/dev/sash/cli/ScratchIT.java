package dev.sash.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.cli.Installed.Started;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchIT {
    @TempDir
    Path folder;

    @Test
    void aRunRemovesTheFolderOfAKilledRunAndNoOther() throws IOException {
        Files.writeString(folder.resolve("e.csv"), "key,amount,time\na,1,2024-03-04\n");
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        Files.createDirectory(temporary.resolve("sash-run-notes"));
        String command = "SASH_JAVA_OPTS+=' -Djava.io.tmpdir=" + temporary
                + "'; exec sash run --pipeline rolling --window 1min --events ";

        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Started live = Installed.start(folder, command + "socket://127.0.0.1:" + server.getLocalPort())) {
            server.setSoTimeout(60_000);
            try (Socket peer = server.accept()) {
                peer.getOutputStream().write("a,1,1\n".getBytes(UTF_8));
                assertThat(Installed.run(folder, command + "e.csv").status()).isZero();
                live.process().destroyForcibly().onExit().join();
            }
        }
        assertThat(temporary.toFile().list())
                .as("the folder of a live run stays")
                .hasSize(2);

        assertThat(Installed.run(folder, command + "e.csv").status()).isZero();
        assertThat(temporary.toFile().list()).containsExactly("sash-run-notes");
    }
}
