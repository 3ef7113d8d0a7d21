package dev.sash.flink;

import static dev.sash.io.connector.kafka.KafkaClients.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sash.core.spec.UsageException;
import dev.sash.flink.options.Options;
import dev.sash.flink.spec.JobSpec;
import dev.sash.flink.testing.Jobs;
import dev.sash.flink.testing.Jobs.Running;
import dev.sash.io.testing.Broker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.ExceptionUtils;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a start on a cluster does that {@code sash run} does not. */
@Timeout(90)
class ClusterStartTest {
    /** Flink submits a job through the common pool, which may have one thread. */
    private static final Executor OWN_THREAD = task -> new Thread(task).start();

    private final Broker broker = Broker.shared();
    private final String events = broker.topic("events", 1);
    private final String totals = broker.topic("totals", 1);
    private final String name = "job-" + totals;
    private final String fromTopic = "--events kafka:" + events + " --kafka.servers " + broker.servers();
    private final String toTopic = fromTopic + " --output kafka:" + totals;
    private final Configuration settings = new Configuration()
            .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ofMinutes(5))
            .set(RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"exactly-once", "at-least-once"})
    void aStartWithNoStateOverCommittedRowsIsRefusedUntilTheOptionAllowsIt(String delivery) {
        String options = toTopic + " --delivery " + delivery;
        commitARow(options);

        String refusal = refusal(options);
        assertThat(refusal).contains(name, "kafka:" + totals + " already has its rows");
        assertThat(refusal(options + " --start-empty-until 2024-03-01T00:00:00Z"))
                .contains("already has its rows");
        assertThat(broker.records(totals, IsolationLevel.READ_UNCOMMITTED)).hasSize(1);

        assertStarts(options + " " + refusal.substring(refusal.indexOf("--start-empty-until")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"exactly-once", "at-least-once"})
    void aCheckpointThatMainDoesNotKnowOfIsRestoredAtAnyParallelism(String delivery) {
        String options = toTopic + " --delivery " + delivery;
        settings.set(PipelineOptions.OPERATOR_CHAINING, false);
        String snapshot = commitARow(options);
        broker.send(events, event(2));

        settings.addAll(Jobs.parallel(3));
        try (Running job = start(options, restoring(snapshot))) {
            awaitRow(job);
            job.stop();
        }
        assertThat(broker.awaitValues(totals, 2)).hasSize(2).last().asString().contains("\"count\":2");
    }

    @Test
    void aRefusalLeavesTheTransactionsThatARestoreHasToCommit() {
        commitARow(toTopic);
        broker.send(events, "a reject");
        String savepoint;
        try (Running job = start(toTopic + " --start-empty-until 9999-01-01")) {
            job.awaitThat(() -> !broker.records(totals + ".rejects", IsolationLevel.READ_UNCOMMITTED)
                    .isEmpty());
            awaitRow(job);
            // A savepoint that does not stop the job commits nothing.
            savepoint = Jobs.cluster()
                    .triggerSavepoint(job.job().id(), folder.toString(), false, SavepointFormatType.NATIVE)
                    .join();
        }

        assertThat(refusal(toTopic)).contains("already has its rows");

        try (Running job = start(toTopic, restoring(savepoint))) {
            job.stop();
        }
        assertThat(broker.awaitValues(totals, 2)).hasSize(2);
        assertThat(broker.awaitValues(totals + ".rejects", 1)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"exactly-once", "at-least-once"})
    void aJobThatFailedBeforeItsFirstCheckpointStartsAgainAmongOthersRows(String delivery) {
        String options = toTopic + " --delivery " + delivery;
        broker.send(totals, "another job's row");
        broker.send(events, event(1));
        try (Running job = start(options)) {
            awaitRow(job);
            Jobs.cluster()
                    .triggerSavepoint(job.job().id(), folder.toString(), false, SavepointFormatType.NATIVE)
                    .join();
        }

        assertStarts(options);
    }

    @Test
    void theNameMayStartOnAnotherTopicAndAnotherNameOnThisOne() {
        commitARow(toTopic);
        String other = broker.topic("totals", 1);
        broker.send(other, "another job's row");

        assertStarts(fromTopic + " --output kafka:" + other);
        assertStarts(toTopic + " --name another-" + name);
    }

    /** That release leaves the offsets' metadata empty, and an idle job's transactional ids show no commit. */
    @ParameterizedTest
    @ValueSource(strings = {"exactly-once", "at-least-once"})
    void aJobThatRanUnderTheFirstReleaseIsKnown(String delivery) {
        String options = toTopic + " --delivery " + delivery;
        broker.send(events, event(1));
        try (Running job = start(options)) {
            awaitRow(job);
            job.checkpoint();
            broker.awaitValues(totals, 1);
            job.stop();
        }
        assertThat(answer(broker.admin().listTransactions().all()))
                .noneMatch(id -> id.transactionalId().startsWith(name + ":") && id.state() != TransactionState.EMPTY);
        answer(broker.admin()
                .alterConsumerGroupOffsets(name, Map.of(new TopicPartition(events, 0), new OffsetAndMetadata(1)))
                .all());

        assertThat(refusal(options)).contains("already has its rows");
        assertStarts(fromTopic + " --output kafka:" + broker.topic("empty", 1));
    }

    @Test
    void aCommittedTransactionIsEnoughWhereTheGroupIsGone() {
        commitARow(toTopic);
        answer(broker.admin().deleteConsumerGroups(List.of(name)).all());

        assertThat(refusal(toTopic)).contains("already has its rows");
    }

    @Test
    void aFileIsGuardedOnceACheckpointCoversItsRows() throws IOException {
        Path file = folder.resolve("rows.csv");
        String options = fromTopic + " --output " + file;
        broker.send(events, event(1));
        try (Running job = start(options)) {
            awaitRow(job);
        }
        String snapshot;
        try (Running job = start(options)) {
            awaitRow(job);
            snapshot = job.stop();
        }
        Path partial = folder.resolve("rows.csv.partial");
        String written = Files.readString(partial);

        assertThat(refusal(options)).contains(file + " already has its rows");

        assertThat(partial).hasContent(written);
        broker.send(events, event(2));
        try (Running job = start(options, restoring(snapshot))) {
            assertThat(job.awaitRows(3)).hasSize(3);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"exactly-once", "at-least-once", "file"})
    void aJobThatReadsNoTopicIsGuardedToo(String delivery) throws IOException {
        Path input = Files.writeString(folder.resolve("events.jsonl"), event(1));
        String options = "--events " + input + " --output "
                + (delivery.equals("file")
                        ? folder.resolve("rows.csv")
                        : "kafka:" + totals + " --kafka.servers " + broker.servers() + " --delivery " + delivery);
        try (Running job = start(options)) {
            job.awaitEnd();
        }

        assertThat(refusal(options)).contains("already has its rows");
    }

    @Test
    void aTopicThatComesLateIsWaitedFor() {
        String late = "late-" + totals;
        broker.send(events, event(1));
        CompletableFuture<Void> started =
                CompletableFuture.runAsync(() -> assertStarts(fromTopic + " --output kafka:" + late), OWN_THREAD);
        await().during(Duration.ofSeconds(1)).until(() -> !started.isDone());

        broker.create(late, 1, Map.of());

        started.join();
    }

    @Test
    @Tag("slow")
    void aBrokerThatComesLateIsWaitedFor() {
        broker.send(events, event(1));
        CompletableFuture<Void> down = new CompletableFuture<>();
        CompletableFuture<Void> started = down.thenRunAsync(() -> assertStarts(toTopic), OWN_THREAD);

        broker.outage(() -> {
            down.complete(null);
            await().during(Duration.ofSeconds(1)).until(() -> !started.isDone());
        });

        started.join();
    }

    @Test
    void theWaitEndsAndIsNotForFaultsThatTimeCannotMend() {
        assertThatThrownBy(() -> start(fromTopic + " --output kafka:absent --kafka.config " + folder.resolve("none")))
                .hasMessageContaining("there is no file");

        settings.setString("sash.kafka-wait", "1s");
        assertThatThrownBy(() -> start(fromTopic + " --output kafka:absent"))
                .isInstanceOf(UsageException.class)
                .hasMessage("--output: Kafka has no topic absent.\nThe job has waited 1 s.");
    }

    /** Returns the savepoint. */
    private String commitARow(String options) {
        broker.send(events, event(1));
        try (Running job = start(options)) {
            awaitRow(job);
            String savepoint = job.stop();
            broker.awaitValues(totals, 1);
            return savepoint;
        }
    }

    private void assertStarts(String options) {
        try (Running job = start(options)) {
            awaitRow(job);
        }
    }

    private static void awaitRow(Running job) {
        job.awaitThat(() -> job.metrics().total("rowsOut") > 0 && job.job().hasStarted());
    }

    private String refusal(String options) {
        try (Running job = start(options)) {
            return ExceptionUtils.findThrowable(job.awaitFailure(), UsageException.class)
                    .orElseThrow()
                    .getMessage();
        }
    }

    /** As high availability does, this gives the tasks a state that the job's configuration does not name. */
    private static Consumer<StreamGraph> restoring(String snapshot) {
        return graph -> graph.setSavepointRestoreSettings(SavepointRestoreSettings.forPath(snapshot));
    }

    private Running start(String options) {
        return start(options, graph -> {});
    }

    private Running start(String options, Consumer<StreamGraph> beforeSubmission) {
        String named = options.contains("--name") ? options : options + " --name " + name;
        JobSpec spec = Options.parse(("--pipeline rolling --emit arrival --window 1min " + named).split(" "));
        settings.set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, folder.toUri().toString());
        StreamExecutionEnvironment env = new StreamExecutionEnvironment(settings);
        SashJob.assembleOnCluster(env, spec);
        StreamGraph graph = env.getStreamGraph();
        beforeSubmission.accept(graph);
        return new Running(Jobs.cluster().submit(graph), spec, folder);
    }

    private static String event(int second) {
        return "{\"key\":\"a\",\"amount\":1,\"time\":\"2024-03-04T09:00:0%dZ\"}".formatted(second);
    }
}
