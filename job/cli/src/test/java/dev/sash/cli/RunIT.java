package dev.sash.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sash.cli.Installed.Ended;
import dev.sash.cli.Installed.Started;
import dev.sash.io.testing.Broker;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.common.IsolationLevel;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class RunIT {
    private static final String ROLLING = "sash run --pipeline rolling --window 1min ";
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @TempDir
    Path folder;

    private static ServerSocket listen() throws IOException {
        ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        server.setSoTimeout((int) PATIENCE.toMillis());
        return server;
    }

    private static String eventsAt(ServerSocket server) {
        return " --events socket://127.0.0.1:" + server.getLocalPort();
    }

    @Test
    void whatTheUserCanMendGivesOneLineAndStatus2() throws IOException {
        ServerSocket closed = listen();
        closed.close();
        Files.writeString(folder.resolve("e.csv"), "key,amount,time\na,1,2024-03-04\n");

        assertRefused("--events e.csv --widow 1s", "Did you mean --window?");
        assertRefused("--events missing.csv", "missing.csv");
        assertRefused("--events e.csv -D parallelism.default=many", "parallelism.default");
        assertRefused(eventsAt(closed), ":" + closed.getLocalPort());
    }

    private void assertRefused(String options, String cause) {
        Ended run = Installed.run(folder, ROLLING + "--output out.jsonl " + options);

        assertThat(run.err()).startsWith("sash: ").contains(cause).hasLineCount(1);
        assertThat(run.status()).isEqualTo(2);
        assertThat(folder.toFile().list()).containsExactly("e.csv");
    }

    @Test
    void aBadRecordGoesToStandardErrorAndGivesStatus3() throws IOException {
        Files.writeString(folder.resolve("e.csv"), "key,amount,time\na,1,1\na,lots,2\na,2,3\n");

        Ended run = Installed.run(folder, ROLLING + "--events e.csv --events.time-format epoch-ms");

        assertThat(run.rows()).hasSize(2);
        assertThat(run.err()).contains("\"record\":\"a,lots,2\"", "wrote 2 rows", "Wrote 1 reject (amount: 1)");
        assertThat(run.status()).isEqualTo(3);
    }

    @Test
    void theSummaryCountsWhatGaveNoRow() throws IOException {
        Files.writeString(folder.resolve("r.csv"), "key,window\na,1min\n");
        Files.writeString(
                folder.resolve("e.csv"),
                "key,amount,time,id\na,1,1,x\na,1,2,x\na,1,3,x\nb,1,4,1\nb,1,5,2\nb,1,6,3\nbeat,0,7,\n");

        Ended run = Installed.run(
                folder,
                "sash run --pipeline rolling --events e.csv --rules r.csv --events.id id --events.where key!=beat"
                        + " --events.time-format epoch-ms");

        assertThat(run.rows()).hasSize(1);
        assertThat(run.err().lines().skip(1))
                .containsExactly(
                        "Skipped 1 record.",
                        "Skipped 2 resends.",
                        "3 events had no rule in force. --window gives such keys a default.");
        assertThat(run.status()).isZero();
    }

    @Test
    void theSummaryNamesUnreadFieldsAndMissingIds() throws IOException {
        Files.writeString(folder.resolve("r.csv"), "key,window,Valid from\na,1min,2027-01-01\n");
        Files.writeString(folder.resolve("e.csv"), "key,amount,time,id\na,1,2024-03-04,\n");

        Ended run = Installed.run(folder, ROLLING + "--events e.csv --rules r.csv --events.id id");

        assertThat(run.err())
                .contains("No event had an id in 'id' (--events.id)", "Not read in the rules: 'Valid from'.");
    }

    @Test
    void aTerminalShowsTheCountsAndTheLogNamesTheSilentInput() throws IOException {
        String command = "SASH_JAVA_OPTS+=' -Dsash.terminal.err=true'; exec " + ROLLING
                + "--verbose --idle-after 100ms --max-delay 0s";
        try (ServerSocket server = listen();
                Started run = Installed.start(folder, command + eventsAt(server));
                Socket peer = server.accept()) {
            peer.getOutputStream().write("a,1,1000\n".getBytes(UTF_8));

            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(Installed.read(run.err()))
                            .contains("1 record, 1 row\033[K\r", "The clock waits for --events, which is silent."));
            assertThat(run.stop().status()).isZero();
        }
    }

    @Test
    void aTerminalShowsTenRejectsAndTheSummaryNamesTheFileWithAll() throws IOException {
        Files.writeString(folder.resolve("e.csv"), "key,amount,time\na,1,2024-03-04\n" + "a,lots,2\n".repeat(25));
        String command = ROLLING + "--events e.csv";
        String onTerminal = "SASH_JAVA_OPTS+=' -Dsash.terminal.err=true -Djava.io.tmpdir=" + folder + "'; " + command;

        Ended run = Installed.run(folder, onTerminal);

        File[] kept = folder.toFile().listFiles((parent, name) -> name.startsWith("sash-rejects-"));
        assertThat(kept).hasSize(1);
        assertThat(kept[0]).content().hasLineCount(25);
        assertThat(rejectsShown(run)).isEqualTo(10);
        assertThat(run.err()).contains("Wrote 25 rejects to " + kept[0]);
        assertThat(run.status()).isEqualTo(3);
        assertThat(rejectsShown(Installed.run(folder, onTerminal + " --rejects -")))
                .isEqualTo(25);
        assertThat(rejectsShown(Installed.run(folder, command))).isEqualTo(25);
    }

    private static long rejectsShown(Ended run) {
        return run.err().lines().filter(line -> line.contains("a,lots,2")).count();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aClosedPipeEndsQuietlyButAFullDiskFails() throws IOException {
        Files.write(
                folder.resolve("e.csv"),
                IntStream.range(0, 20_000).mapToObj(i -> "a,1," + i).toList());
        String command = ROLLING + "--events e.csv --events.columns key,amount,time --events.time-format epoch-ms";

        Ended piped = Installed.run(folder, command + " | head -1");
        assertThat(piped.rows()).hasSize(1);
        assertThat(piped.err()).isEmpty();
        assertThat(piped.status()).isZero();

        Ended full = Installed.run(folder, command + " > /dev/full");
        assertThat(full.err()).contains("Cannot write to standard output").hasLineCount(1);
        assertThat(full.status()).isEqualTo(1);
    }

    @Test
    void itTakesAccentsWithNoLocaleAndAppendsToADescriptor() throws IOException {
        Files.writeString(folder.resolve("e.csv"), "clé,amount,time\na,1,2024-03-04\n");
        Path log = Files.writeString(folder.resolve("log"), "earlier\n");

        Ended run = Installed.run(
                folder,
                "LC_ALL=C " + ROLLING + "--events e.csv --events.key $'cl\\xc3\\xa9' --output /dev/stdout >> log");

        assertThat(log)
                .content()
                .as(run.err())
                .startsWith("earlier\n{\"key\":\"a\"")
                .hasLineCount(2);
        assertThat(run.status()).isZero();
    }

    @Test
    void theSummaryCountsLateRecordsAndUndecidedRows() throws IOException {
        Files.writeString(folder.resolve("r.csv"), "key,window,when\na,1h,sum > 100\n");
        String command = "exec sash run --pipeline rolling --rules r.csv --grace 0s";
        try (ServerSocket server = listen();
                Started run = Installed.start(folder, command + eventsAt(server))) {
            try (Socket peer = server.accept()) {
                peer.getOutputStream().write(("a,1,9000000\n".repeat(3) + "a,1,8970000\n").getBytes(UTF_8));
            }
            assertThat(run.end().err())
                    .contains("1 record came late", "--max-delay 31s would have covered", "1 row undecided");
        }
    }

    @Test
    void aStreamOfBadRecordsFailsAndLeavesNoOutput() throws IOException {
        try (ServerSocket server = listen();
                Started run = Installed.start(folder, ROLLING + "--max-rejects 2 --output out.csv" + eventsAt(server));
                Socket peer = server.accept()) {
            peer.getOutputStream().write("a,x,1\na,y,2\n".getBytes(UTF_8));
            Ended failed = run.end();

            assertThat(failed.err()).contains("were all bad (--max-rejects)");
            assertThat(failed.status()).isEqualTo(1);
            assertThat(folder).isEmptyDirectory();
        }
    }

    @Test
    void aMistypedFieldOfTheRulesThatASocketBeginsWithFails() throws IOException {
        Files.writeString(folder.resolve("e.csv"), "key,amount,time\na,1,2024-03-04\n");
        try (ServerSocket server = listen();
                Started run = Installed.start(
                        folder,
                        ROLLING + "--events e.csv --rules.time tme --rules socket://127.0.0.1:"
                                + server.getLocalPort());
                Socket peer = server.accept()) {
            peer.getOutputStream().write("a,1h,5\n".getBytes(UTF_8));
            Ended ended = run.end();

            assertThat(ended.err())
                    .startsWith("sash: No record so far has the field 'tme' (--rules.time)")
                    .contains("has: 'key', 'window', 'time'", "no record of --rules socket://");
            assertThat(ended.rows()).isEmpty();
            assertThat(ended.status()).isOne();
        }
    }

    @Test
    @Tag("slow")
    void aStopCommitsKafkaOutputWithoutAStateDir() throws IOException {
        Broker broker = Broker.shared();
        String topic = broker.topic("stopped", 1);
        String command = "exec " + ROLLING + "--emit arrival -D execution.checkpointing.interval=5min"
                + " -D execution.checkpointing.min-pause=5min --output kafka:" + topic + " --kafka.servers "
                + broker.servers();
        try (ServerSocket server = listen();
                Started run = Installed.start(folder, command + eventsAt(server));
                Socket peer = server.accept()) {
            peer.getOutputStream().write("a,1,1000\n".getBytes(UTF_8));
            await().atMost(PATIENCE)
                    .until(() -> !broker.records(topic, IsolationLevel.READ_UNCOMMITTED)
                            .isEmpty());

            Ended stopped = run.stop();

            assertThat(stopped.status()).as(stopped.err()).isZero();
            assertThat(stopped.err()).contains("wrote 1 row to kafka:" + topic);
            assertThat(broker.awaitValues(topic, 1)).singleElement().asString().contains("\"sum\":1");
        }
    }

    @Test
    void aDeploymentRunsOnFiles() throws IOException {
        Ended run = Installed.run(
                Installed.HOME.resolve("examples/payments"),
                "sash run -f \"$REPOSITORY/deploy/jobs/rolling.yaml\" --events payments.csv --rules rules.csv --output -");

        assertThat(run.rows()).isEqualTo(Files.readAllLines(Installed.HOME.resolve("examples/payments/rows.jsonl")));
        assertThat(run.err()).hasLineCount(1);
        assertThat(run.status()).isZero();
    }

    @Test
    void aStopClosesNoWindowAndTheNextRunGoesOnFromIt() throws IOException {
        try (ServerSocket server = listen()) {
            String command = "exec sash run --pipeline sliding --window 10s --slide 10s --max-delay 0s"
                    + " --aggregates count --state-dir state" + eventsAt(server);
            try (Started first = Installed.start(folder, command);
                    Socket peer = server.accept()) {
                peer.getOutputStream().write("a,1,1000\na,1,12000\n".getBytes(UTF_8));
                await().atMost(PATIENCE).until(() -> !first.rows().isEmpty());

                Ended rival = Installed.run(folder, command);
                assertThat(rival.err()).contains("--state-dir state is in use");
                assertThat(rival.status()).isEqualTo(2);

                Ended stopped = first.stop();
                assertThat(stopped.rows()).singleElement().asString().endsWith("00:00:10.000Z\",\"count\":1}");
                assertThat(stopped.status()).as(stopped.err()).isZero();
            }

            Ended changed = Installed.run(folder, command + " --events.key card");
            assertThat(changed.err()).contains("--events.key");
            assertThat(changed.status()).isEqualTo(2);

            try (Started second = Installed.start(folder, command + " -D parallelism.default=2")) {
                try (Socket peer = server.accept()) {
                    peer.getOutputStream().write("a,1,15000\n".getBytes(UTF_8));
                }
                Ended resumed = second.end();
                assertThat(resumed.rows()).singleElement().asString().endsWith("00:00:20.000Z\",\"count\":2}");
                assertThat(resumed.status()).as(resumed.err()).isZero();
            }
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aLiveRunListensOnLoopbackAndReplacesItsOutputWhenStopped() throws IOException {
        Path output = Files.writeString(folder.resolve("out.jsonl"), "old\n");
        Path partial = folder.resolve("out.jsonl.partial");
        try (ServerSocket server = listen();
                Started run = Installed.start(
                        folder,
                        "exec " + ROLLING + "--output out.jsonl --idle-after 100ms --max-delay 0s" + eventsAt(server));
                Socket peer = server.accept()) {
            peer.getOutputStream().write("a,1,1000\n".getBytes(UTF_8));
            await().atMost(PATIENCE).until(() -> Installed.read(run.err()).contains("--events is silent"));
            assertThat(Files.readAllLines(partial)).hasSize(1);
            assertThat(output).hasContent("old");
            assertThat(listeningAddresses(run.process())).isNotEmpty().allMatch(hex -> hex.endsWith("0100007F"));

            assertThat(run.stop().status()).isZero();
        }
        assertThat(output).content().contains("\"sum\":1").hasLineCount(1);
        assertThat(partial).doesNotExist();
    }

    /** As /proc spells them: 127.0.0.1 is 0100007F. */
    private List<String> listeningAddresses(Process process) {
        return Installed.run(folder, """
                        ls -l /proc/%d/fd 2>/dev/null | sed -n 's/.*socket:\\[\\(.*\\)\\]/\\1/p' > sockets || true
                        cat /proc/net/tcp* | awk 'NR == FNR { own[$1]; next } $4 == "0A" && $10 in own { print $2 }' sockets - | cut -d: -f1
                        """.formatted(process.pid())).rows();
    }
}
