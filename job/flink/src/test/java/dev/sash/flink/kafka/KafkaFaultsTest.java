package dev.sash.flink.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sash.flink.SashJob;
import dev.sash.flink.options.Options;
import dev.sash.flink.spec.JobSpec;
import dev.sash.flink.testing.Jobs;
import dev.sash.flink.testing.Jobs.Running;
import dev.sash.io.connector.kafka.AbortedTransactionException;
import dev.sash.io.connector.kafka.KafkaClients;
import dev.sash.io.testing.Broker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ExceptionUtils;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.IsolationLevel;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs that may not restart, while Kafka aborts their transactions or is away. */
@Timeout(90)
class KafkaFaultsTest {
    private static final String SHORT_TIMEOUTS =
            "request.timeout.ms=1000\ndelivery.timeout.ms=1500\nmax.block.ms=1500\ndefault.api.timeout.ms=1500";
    private static final Duration PAST_THE_TIMEOUTS = Duration.ofSeconds(3);

    private final Broker broker = Broker.shared();
    private final String events = broker.topic("events", 1);
    private final String totals = broker.topic("totals", 1);
    private final String fromTopic = "--events kafka:" + events;
    private final Configuration settings = new Configuration()
            .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ofMinutes(5))
            .set(RestartStrategyOptions.RESTART_STRATEGY, "disable");

    @TempDir
    Path folder;

    @Test
    void aSendOfAFencedJobNamesTheFencingAndSparesTheTaskManager() throws IOException {
        broker.send(events, event(1));
        try (Running job = start(fromTopic + " --name fenced", "")) {
            awaitSent(job, 1);
            KafkaClients.answer(broker.admin()
                    .fenceProducers(List.of("fenced:rows:" + totals + ":-0-0"))
                    .all());
            broker.send(events, event(2));

            assertThat(abortion(job))
                    .contains("kafka:" + totals, "fenced by another with the same --name")
                    .doesNotContain("timeout");
        }
        try (Running job = start(fromTopic + " --name fenced --kafka.stop latest", "")) {
            job.awaitEnd();
        }
        assertThat(broker.awaitValues(totals, 2)).hasSize(2);
    }

    @Test
    void aSendToAnExpiredTransactionNamesTheTimeout() throws IOException {
        settings.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ofMillis(100))
                .set(CheckpointingOptions.MIN_PAUSE_BETWEEN_CHECKPOINTS, Duration.ofDays(1));
        try (Running job = start(fromTopic, "transaction.timeout.ms=1000")) {
            job.checkpoint();
            broker.send(events, event(1));
            job.awaitThat(() -> KafkaClients.answer(
                            broker.admin().listTransactions().all())
                    .stream()
                    .anyMatch(id -> id.transactionalId().contains(":" + totals + ":")
                            && id.state() == TransactionState.COMPLETE_ABORT));
            broker.send(events, event(2));

            assertThat(abortion(job))
                    .contains("longer than transaction.timeout.ms (1000 ms)")
                    .doesNotContain("fenced");
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"exactly-once, true", "at-least-once, true", "exactly-once, false"})
    void aRowOrAFirstRejectThatComesInAnOutageIsWrittenAfterIt(String delivery, boolean row) throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Running job = start(
                        "--events.format json --events socket://127.0.0.1:" + server.getLocalPort() + " --delivery "
                                + delivery,
                        SHORT_TIMEOUTS);
                Socket peer = server.accept()) {
            send(peer, event(1));
            awaitSent(job, 1);

            broker.outage(() -> {
                send(peer, row ? event(2) : "{cut off");
                assertWaits(job);
            });

            job.stop();
        }
        assertThat(broker.awaitValues(totals, row ? 2 : 1)).hasSize(row ? 2 : 1);
        assertThat(broker.awaitValues(totals + ".rejects", row ? 0 : 1)).hasSize(row ? 0 : 1);
    }

    @Test
    @Tag("slow")
    void tasksThatRestoreInAnOutageWaitForItsEnd() throws IOException {
        String rules = broker.topic("rules", 1);
        String options = fromTopic + " --rules kafka:" + rules;
        broker.send(events, event(1));
        try (Running job = start(options, SHORT_TIMEOUTS)) {
            awaitSent(job, 1);
            settings.set(StateRecoveryOptions.SAVEPOINT_PATH, job.stop());
        }
        broker.send(events, event(2));
        JobSpec spec = spec(options + " --kafka.stop latest", SHORT_TIMEOUTS);
        StreamExecutionEnvironment env = checked(spec);
        CompletableFuture<Running> submitted = new CompletableFuture<>();

        broker.outage(() -> {
            submitted.complete(submit(env, spec));
            assertWaits(submitted.join());
        });

        try (Running job = submitted.join()) {
            job.awaitEnd();
        }
        assertThat(broker.awaitValues(totals, 2)).hasSize(2).last().asString().contains("\"count\":2");
    }

    @Test
    @Tag("slow")
    void aJobWithAnOpenTransactionCanBeCancelledInAnOutage() throws IOException {
        broker.send(events, event(1));
        try (Running job = start(fromTopic, "")) {
            awaitSent(job, 1);

            broker.outage(() -> {
                job.job().cancel();
                assertThat(job.job().end().join()).isEmpty();
            });
        }
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().contains(":" + totals + ":"));
    }

    private static void assertWaits(Running job) {
        await().during(PAST_THE_TIMEOUTS).until(() -> !job.job().end().isDone());
    }

    private void awaitSent(Running job, int count) {
        job.awaitThat(
                () -> broker.records(totals, IsolationLevel.READ_UNCOMMITTED).size() >= count);
    }

    private static String abortion(Running job) {
        Throwable failure = job.awaitFailure();
        return ExceptionUtils.findThrowable(failure, AbortedTransactionException.class)
                .orElseThrow(() -> new AssertionError("another failure", failure))
                .getMessage();
    }

    private Running start(String options, String clientProperties) throws IOException {
        JobSpec spec = spec(options, clientProperties);
        return submit(checked(spec), spec);
    }

    private JobSpec spec(String options, String clientProperties) throws IOException {
        Path config = Files.writeString(folder.resolve("client.properties"), clientProperties);
        return Options.parse(
                "--pipeline rolling --emit arrival --window 1min --output kafka:%s --kafka.servers %s --kafka.config %s %s"
                        .formatted(totals, broker.servers(), config, options)
                        .split(" "));
    }

    private StreamExecutionEnvironment checked(JobSpec spec) {
        settings.set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, folder.toUri().toString());
        StreamExecutionEnvironment env = new StreamExecutionEnvironment(settings);
        SashJob.assemble(env, spec);
        return env;
    }

    private Running submit(StreamExecutionEnvironment env, JobSpec spec) {
        return new Running(Jobs.cluster().submit(env.getStreamGraph()), spec, folder);
    }

    private static void send(Socket peer, String line) {
        try {
            peer.getOutputStream().write((line + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String event(int second) {
        return "{\"key\":\"a\",\"amount\":1,\"time\":\"2024-03-04T09:00:0%dZ\"}".formatted(second);
    }
}
