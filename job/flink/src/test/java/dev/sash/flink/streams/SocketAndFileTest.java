package dev.sash.flink.streams;

import static dev.sash.flink.streams.Streams.awaitRead;
import static dev.sash.flink.streams.Streams.event;
import static dev.sash.flink.streams.Streams.field;
import static dev.sash.flink.streams.Streams.refusal;
import static dev.sash.flink.streams.Streams.restarting;
import static dev.sash.flink.streams.Streams.rule;
import static dev.sash.flink.streams.Streams.sums;
import static dev.sash.flink.testing.Jobs.parallel;
import static dev.sash.flink.testing.Jobs.restoring;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.flink.testing.Jobs;
import dev.sash.io.schema.BadRecord;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SocketAndFileTest {
    @TempDir
    Path folder;

    private ServerSocket server;
    private String socket;

    @BeforeEach
    void listen() throws IOException {
        server = new ServerSocket(0, 4, InetAddress.getLoopbackAddress());
        server.setSoTimeout(30_000);
        socket = "socket://127.0.0.1:" + server.getLocalPort();
    }

    @AfterEach
    void stopListening() throws IOException {
        server.close();
    }

    private static Jobs.Running start(Configuration settings, String options) {
        return Jobs.start(settings, options.split(" "));
    }

    private static void send(Socket peer, String text) throws IOException {
        peer.getOutputStream().write(text.getBytes(UTF_8));
    }

    private Path file(String name, String... lines) throws IOException {
        return Files.write(folder.resolve(name), List.of(lines));
    }

    @Test
    void aSocketEndsWhenItsPeerClosesAndAnOverlongLineIsOneReject() throws IOException {
        try (Jobs.Running job = start(parallel(2), "--pipeline rolling --window 1min --events " + socket)) {
            try (Socket peer = server.accept()) {
                send(peer, "k,1,1000\r\n\n" + "x".repeat(3 * BadRecord.MAX_BYTES) + "\nk,2,2000");
            }
            job.awaitEnd();
            assertThat(sums(job.rows())).containsExactly("1", "3");
            assertThat(job.rejects()).singleElement().asString().contains("oversized", socket + " line 3");
        }
    }

    @Test
    void processingTimeClosesWindowsInSilence() throws IOException {
        String options = "--pipeline sliding --window 300ms --slide 300ms --time processing --events " + socket;
        try (Jobs.Running job = start(parallel(1), options);
                Socket peer = server.accept()) {
            send(peer, "k,7\n");
            assertThat(sums(job.awaitRows(1))).containsExactly("7");
            assertThat(job.rejects()).isEmpty();
        }
    }

    @Test
    void aJobEndsWithItsEventsOnceItsLiveRulesHavePaused() throws IOException {
        Path events = file("events.jsonl", event("k", 5, 1800), event("k", 10, 0));
        try (Jobs.Running job =
                        start(parallel(2), "--pipeline rolling --window 1s --events " + events + " --rules " + socket);
                Socket peer = server.accept()) {
            send(peer, "k,1h,0\n");
            job.awaitEnd();
            assertThat(sums(job.rows())).containsExactly("10", "15");
        }
    }

    @Test
    void aSocketWithNoListenerFailsOnceAndClearly() throws IOException {
        server.close();
        try (Jobs.Running job = start(restarting(parallel(1)), "--pipeline rolling --window 1min --events " + socket)) {
            assertThat(refusal(job)).contains("--events " + socket, "nothing listens");
        }
    }

    @Test
    void aFileResumesWhereItWasAndIsRefusedOnceChanged() throws IOException {
        Path left = file("left.csv", "key,value,time", "a,1,1000", "b,2,2000");
        String options = "--pipeline interval-join --lower -1s --upper 1s --left " + left + " --right " + socket
                + " --left.time-format epoch-ms";
        String savepoint;
        try (Jobs.Running job = start(parallel(2), options);
                Socket peer = server.accept()) {
            send(peer, "a,3,1000\n");
            job.awaitRows(1);
            awaitRead(job, 3);
            savepoint = job.stop();
        }
        try (Jobs.Running job = start(restoring(savepoint, 2), options)) {
            try (Socket peer = server.accept()) {
                send(peer, "b,4,2000\n");
            }
            job.awaitEnd();
            assertThat(field("key", job.rows())).containsExactly("b");
        }
        try (Jobs.Running job = start(restarting(restoring(savepoint, 1)), options + " --zone Asia/Tokyo")) {
            assertThat(refusal(job)).contains("--left " + left, "other --left.* options or another --zone");
        }
        file("left.csv", "key,value,time", "a,1,1000", "c,2,2000");
        try (Jobs.Running job = start(restarting(restoring(savepoint, 1)), options)) {
            assertThat(refusal(job)).contains("--left " + left, "has changed");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRulesFileThatHasChangedOrIsReadOtherwiseReplacesTheStoredRules(boolean changed) throws IOException {
        Path rules = file("rules.jsonl", rule("k", "1h", 0), rule("steady", "1h", 0));
        String options = "--pipeline rolling --window 1s --emit arrival --events.format json --events " + socket
                + " --rules " + rules;
        String savepoint;
        try (Jobs.Running job = start(parallel(1), options);
                Socket peer = server.accept()) {
            send(peer, event("k", 1, 0) + "\n" + event("k", 2, 60) + "\n");
            assertThat(sums(job.awaitRows(2))).containsExactly("1", "3");
            savepoint = job.stop();
        }
        file("rules.jsonl", rule(changed ? "other" : "k", "1h", 0), rule("steady", "1h", 0));
        try (Jobs.Running job = start(restoring(savepoint, 1), options + (changed ? "" : " --rules.where key!=k"));
                Socket peer = server.accept()) {
            send(peer, event("k", 4, 120) + "\n");
            assertThat(sums(job.awaitRows(1))).containsExactly("4");
        }
    }
}
