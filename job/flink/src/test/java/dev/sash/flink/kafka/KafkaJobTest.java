package dev.sash.flink.kafka;

import static dev.sash.io.connector.kafka.KafkaClients.answer;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.core.spec.UsageException;
import dev.sash.flink.SashJob;
import dev.sash.flink.options.Options;
import dev.sash.flink.testing.Jobs;
import dev.sash.flink.testing.Jobs.Running;
import dev.sash.io.connector.kafka.KafkaOutputs;
import dev.sash.io.connector.kafka.LostOutputException;
import dev.sash.io.testing.Broker;
import dev.sash.io.testing.SecuredListener;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.InstantiationUtil;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Whole jobs that write to Kafka. */
@Timeout(90)
class KafkaJobTest {
    private static final Duration OFTEN = Duration.ofMillis(100);
    private static final Duration RARELY = Duration.ofMinutes(5);

    private final Broker broker = Broker.shared();
    private final String events = broker.topic("events", 1);
    private final String totals = broker.topic("totals", 2);

    @TempDir
    Path folder;

    @Test
    void keysRowsByKeyAndRuleAndSendsRejectsBesideThem() {
        String rules = broker.topic("rules", 1);
        broker.send(rules, "{\"key\":\"a\",\"name\":\"long\",\"window\":\"1h\"}");
        broker.send(events, event("a", 1), "{cut off", event("b", 2));

        try (Running job = start(Jobs.parallel(2), OFTEN, totals, "--kafka.stop latest --rules kafka:" + rules)) {
            job.awaitEnd();
            assertThat(job.metrics().total("rowsOut")).isEqualTo(3);
        }

        assertThat(broker.awaitValues(totals, 3)).allMatch(row -> row.contains("\"sum\":1,\"count\":1"));
        assertThat(broker.records(totals, IsolationLevel.READ_COMMITTED))
                .extracting(ConsumerRecord::key)
                .containsExactlyInAnyOrder("a", "a|long", "b");
        assertThat(broker.awaitValues(totals + ".rejects", 1))
                .singleElement()
                .asString()
                .contains("malformed", "offset 1");
    }

    @Test
    void everyRowAroundTheTopicsLimitIsWrittenOrRejected() {
        String small = broker.topic("small", 1, Map.of("max.message.bytes", "1000"));
        broker.create(small + ".rejects", 1, Map.of("max.message.bytes", "500", "cleanup.policy", "compact"));
        int sizes = 300;
        broker.send(
                events,
                0,
                IntStream.range(0, sizes)
                        .mapToObj(i -> event("k".repeat(200 + i), 1))
                        .toList());

        try (Running job = start(Jobs.parallel(1), OFTEN, small, "--kafka.stop latest")) {
            job.awaitEnd();
            int written = (int) job.metrics().total("rowsOut");
            assertThat(written).isBetween(150, 220);
            assertThat(job.metrics().totalsBy("rejects", "reason"))
                    .isEqualTo(Map.of("oversized", (long) sizes - written));
            assertThat(broker.awaitValues(small, written)).hasSize(written);
            assertThat(broker.awaitValues(small + ".rejects", sizes - written))
                    .hasSize(sizes - written)
                    .allMatch(reject -> reject.contains("oversized"));
        }
    }

    @Test
    void twoJobsOnOneBrokerDoNotFenceEachOther() {
        broker.send(events, event("a", 1));
        try (Running longer = start(Jobs.parallel(1), RARELY, totals, "--name a-b")) {
            awaitUncommitted(longer, totals, 1);
            String elsewhere = broker.topic("totals", 1);
            try (Running shorter = start(Jobs.parallel(1), RARELY, totals, "--name a");
                    Running namesake = start(Jobs.parallel(1), RARELY, elsewhere, "--name a-b")) {
                awaitUncommitted(shorter, totals, 2);
                awaitUncommitted(namesake, elsewhere, 1);
                assertThat(broker.values(totals)).isEmpty();
                List.of(longer, shorter, namesake).forEach(Running::stop);
            }
            assertThat(broker.awaitValues(totals, 2)).hasSize(2);
            assertThat(broker.awaitValues(elsewhere, 1)).hasSize(1);
        }
    }

    @Test
    void atLeastOnceShowsRowsBeforeAnyCheckpoint() {
        broker.send(events, event("a", 1));
        try (Running job = start(Jobs.parallel(1), RARELY, totals, "--delivery at-least-once")) {
            job.awaitThat(() -> !broker.values(totals).isEmpty());
            assertThat(broker.values(totals)).singleElement().asString().contains("\"count\":1");
        }
    }

    @Test
    void theOutputMayMoveToAFileAndBackAndToAnotherTopic() {
        String other = broker.topic("totals", 1);
        List<String> outputs =
                List.of("kafka:" + totals, folder.resolve("rows.jsonl").toString(), "kafka:" + other);
        Configuration settings = Jobs.parallel(2);
        for (int i = 0; i < outputs.size(); i++) {
            broker.send(events, event("a", i));
            settings.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, RARELY);
            try (Running job = Jobs.start(settings, arguments("--output " + outputs.get(i)))) {
                job.awaitThat(() -> job.metrics().total("rowsOut") == 1);
                settings = Jobs.restoring(job.stop(), 1 + i);
            }
        }
        assertThat(broker.awaitValues(totals, 1)).singleElement().asString().contains("\"count\":1");
        assertThat(folder.resolve("rows.jsonl")).content().hasLineCount(1).contains("\"count\":2");
        assertThat(broker.awaitValues(other, 1)).singleElement().asString().contains("\"count\":3");
    }

    /** Flink commits nothing at a savepoint that does not stop the job, so this leaves what a crash would. */
    @Test
    void aLostTransactionEndsTheJobEvenIfItMayRestart() {
        broker.send(events, event("a", 1));
        String savepoint;
        try (Running job = start(unchained(Jobs.parallel(1)), RARELY, totals, "--name lost")) {
            awaitUncommitted(job, totals, 1);
            savepoint = Jobs.cluster()
                    .triggerSavepoint(job.job().id(), folder.toString(), false, SavepointFormatType.NATIVE)
                    .join();
        }
        answer(broker.admin()
                .fenceProducers(List.of("lost:rows:" + totals + ":-0-0"))
                .all());

        Configuration restoring = unchained(Jobs.restoring(savepoint, 2))
                .set(RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay");
        try (Running job = start(restoring, OFTEN, totals, "--name lost")) {
            assertThat(ExceptionUtils.findThrowable(job.awaitFailure(), LostOutputException.class))
                    .hasValueSatisfying(loss -> assertThat(loss).hasMessageContaining("sash.accept-lost-output=1"));
        }

        restoring.set(KafkaOutputs.ACCEPT_LOSS, 1L);
        broker.send(events, event("a", 2));
        try (Running job = start(restoring, OFTEN, totals, "--name lost")) {
            job.awaitThat(() -> !broker.values(totals).isEmpty());
            assertThat(broker.values(totals)).singleElement().asString().contains("\"count\":2");
        }
    }

    @Test
    void refusesCheckpointsTooRareForTheTransactionTimeout() {
        assertThatThrownBy(() -> start(Jobs.parallel(1), Duration.ofMinutes(10), totals, "--name rare"))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("execution.checkpointing.interval", "transaction.timeout.ms");
    }

    @Test
    void theJobGraphNamesTheClientPropertiesButDoesNotHoldThem() throws Exception {
        SecuredListener secured = broker.secured();
        Path config = Files.writeString(folder.resolve("client.properties"), secured.clientConfig(secured.password()));
        String[] arguments = ("--pipeline rolling --window 1min --events kafka:%s --output kafka:%s"
                        + " --kafka.servers %s --kafka.config %s")
                .formatted(events, totals, secured.servers(), config)
                .split(" ");
        StreamExecutionEnvironment env = new StreamExecutionEnvironment(new Configuration());
        SashJob.assemble(env, Options.parse(arguments));

        byte[] graph = InstantiationUtil.serializeObject(env.getStreamGraph().getJobGraph());

        assertThat(new String(graph, ISO_8859_1)).contains(config.toString()).doesNotContain(secured.password());
    }

    private static Configuration unchained(Configuration settings) {
        return settings.set(PipelineOptions.OPERATOR_CHAINING, false);
    }

    private void awaitUncommitted(Running job, String topic, int count) {
        job.awaitThat(
                () -> broker.records(topic, IsolationLevel.READ_UNCOMMITTED).size() >= count);
    }

    private Running start(Configuration settings, Duration checkpoints, String output, String more) {
        settings.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, checkpoints);
        return Jobs.start(settings, arguments("--output kafka:" + output + " " + more));
    }

    private String[] arguments(String more) {
        return "--pipeline rolling --emit arrival --window 1min --events kafka:%s --kafka.servers %s %s"
                .formatted(events, broker.servers(), more)
                .split(" ");
    }

    private static String event(String key, int second) {
        return "{\"key\":\"%s\",\"amount\":1,\"time\":%d}".formatted(key, 1_600_000_000 + second);
    }
}
