package dev.sash.flink.start;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.flink.testing.CountedEvents;
import dev.sash.flink.testing.Deployment;
import dev.sash.io.testing.Broker;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the autoscaler does to a job, and what it reads of one. */
@Tag("slow")
@Timeout(120)
class AutoscalingTest {
    private static final String OVERRIDES = "pipeline.jobvertex-parallelism-overrides";

    private final Broker broker = Broker.shared();
    private final CountedEvents events = new CountedEvents();

    @TempDir
    Path folder;

    private Deployment deployment;

    @BeforeEach
    void create() throws Exception {
        deployment = new Deployment(folder);
    }

    @AfterEach
    void delete() throws Exception {
        deployment.close();
    }

    @Test
    void aFileHasOneWriterThroughRescalesInPlace() throws Exception {
        Path file = folder.resolve("rows.jsonl");
        String options = events.options() + " --output " + file;
        deployment.deploy("", options);
        sendAndAwaitRows(file);

        deployment.set("jobmanager.scheduler", "adaptive");
        deployment.deploy(deployment.stopWithSavepoint(), options);
        sendAndAwaitRows(file);
        for (int parallelism : new int[] {3, 2}) {
            deployment.rescale(parallelism);
            sendAndAwaitRows(file);
            assertThat(folder.resolve("rows.jsonl.partial")).doesNotExist();
        }

        deployment.deploy(deployment.stopWithSavepoint(), options + " --kafka.stop latest");
        deployment.awaitFinish();
        events.assertEachOnce(Files.readAllLines(file));
    }

    private void sendAndAwaitRows(Path file) {
        events.send();
        deployment.awaitThat(
                () -> Files.exists(file) && Files.readAllLines(file).size() >= events.settledRows());
        deployment.awaitCheckpoint();
    }

    @Test
    void anUpgradeKeepsTheParallelismOfEachVertex() throws Exception {
        String output = broker.topic("rows", 1);
        String options = events.options() + " --output kafka:" + output;
        deployment.set("jobmanager.scheduler", "adaptive");
        events.send();
        deployment.deploy("", options);
        deployment.awaitCheckpoint();
        Map<String, Integer> chosen = deployment.runningSubtasks();
        String source = deployment.vertices().get(0);
        String state = deployment.vertices().get(1);
        chosen.putAll(Map.of(source, 2, state, 3));

        deployment.set(OVERRIDES, source + ":2," + state + ":3," + "0".repeat(32) + ":4");
        deployment.deploy(deployment.stopWithSavepoint(), options);
        events.send();
        deployment.awaitThat(() -> broker.values(output).size() >= events.settledRows());
        assertThat(deployment.runningSubtasks()).isEqualTo(chosen);

        String savepoint = deployment.stopWithSavepoint();
        deployment.set(OVERRIDES, state + ":121");
        deployment.deploy(savepoint, options);
        assertThat(deployment.awaitFailure()).contains("121 is more than pipeline.max-parallelism");

        deployment.set("jobmanager.scheduler", "default");
        deployment.set(OVERRIDES, state + ":2");
        deployment.deploy(savepoint, options + " --kafka.stop latest");
        deployment.awaitFinish();
        assertThat(deployment.get("/vertices/" + state).path("parallelism").asInt())
                .isEqualTo(2);
        events.assertEachOnce(broker.values(output));
    }

    @Test
    void bothSidesOfAJoinHaveAnOffsetGaugeForEachPartition() throws Exception {
        String left = broker.topic("left", 2);
        String right = broker.topic("right", 1);
        deployment.set("parallelism.default", "2");

        deployment.deploy(
                "",
                "--pipeline window-join --window 1min --kafka.servers " + broker.servers() + " --left kafka:" + left
                        + " --right kafka:" + right);

        awaitOffsetGauges(offsetGauge("left", left, 0), offsetGauge("left", left, 1), offsetGauge("right", right, 0));
    }

    @Test
    void theSourceCountsItsPartitionsAndItsDecodingButNotTheRules() throws Exception {
        String topic = broker.topic("events", 1, Map.of("compression.type", "zstd"));
        String rules = broker.topic("rules", 2);
        deployment.set("execution.checkpointing.interval", "1h");
        deployment.deploy(
                "",
                "--pipeline rolling --window 1h --kafka.servers " + broker.servers() + " --events kafka:" + topic
                        + " --rules kafka:" + rules + " --output " + folder.resolve("rows.jsonl"));
        String offset = offsetGauge("events", topic, 0);
        awaitOffsetGauges(offset);
        // Nearly all of the work on these events is decoding.
        String event = "{\"unused\":[" + "1,".repeat(50_000) + "1],\"key\":\"a\",\"amount\":1,\"time\":1600000000}";
        broker.send(topic, event);
        deployment.awaitThat(() -> sourceMetric(offset) == 0);
        double busyBefore = sourceMetric("accumulateBusyTimeMs");
        long decodingBefore = decodingMillis();

        broker.send(topic, 0, Collections.nCopies(1000, event));

        deployment.awaitThat(() -> sourceMetric(offset) == 1000);
        long decoding = decodingMillis() - decodingBefore;
        assertThat(decoding).isPositive();
        double idleBefore = sourceMetric("accumulateIdleTimeMs");
        deployment.awaitThat(() -> sourceMetric("accumulateIdleTimeMs") > idleBefore + 200);
        assertThat(sourceMetric("accumulateBusyTimeMs") - busyBefore).isGreaterThan(0.7 * decoding);
    }

    private static long decodingMillis() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("sash-fetcher-events"))
                .mapToLong(
                        thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.threadId()) / 1_000_000)
                .sum();
    }

    /** The autoscaler counts the topics and partitions in the names that end in this way. */
    private static String offsetGauge(String input, String topic, int partition) {
        return "Source__read.sash.input." + input + ".KafkaSourceReader.topic." + topic + ".partition." + partition
                + ".currentOffset";
    }

    private void awaitOffsetGauges(String... expected) throws Exception {
        deployment.awaitThat(
                () -> !deployment.vertices().isEmpty() && offsetGauges().size() >= expected.length);
        assertThat(offsetGauges()).containsExactlyInAnyOrder(expected);
    }

    private List<String> offsetGauges() throws Exception {
        return deployment.get(sourceMetrics()).findValuesAsText("id").stream()
                .filter(name -> name.endsWith(".currentOffset"))
                .toList();
    }

    private double sourceMetric(String name) throws Exception {
        return deployment.get(sourceMetrics() + "?get=" + name).at("/0/sum").asDouble(Double.NaN);
    }

    private String sourceMetrics() throws Exception {
        return "/vertices/" + deployment.vertices().get(0) + "/subtasks/metrics";
    }
}
