package dev.sash.flink.testing;

import static dev.sash.flink.testing.ApplicationCluster.LOOPBACK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.curator.test.InstanceSpec;
import org.apache.curator.test.TestingServer;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.HighAvailabilityOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.util.ZooKeeperUtils;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.jspecify.annotations.Nullable;

/**
 * One job on a succession of application clusters, with high availability in a real ZooKeeper. It takes the steps of
 * the Flink Kubernetes Operator 1.15, and observes the job through the same REST calls.
 */
@SuppressWarnings("try") // Flink declares close() to throw Exception.
public final class Deployment implements AutoCloseable {
    /** The path that the operator gives a last-state upgrade. */
    public static final String LAST_STATE = "KUBERNETES_OPERATOR_LAST_STATE";

    /** The operator reports a failure and this many levels of it in all. */
    private static final int REPORTED_LEVELS = 3;

    private static final ObjectMapper JSON = new ObjectMapper();

    private final Path folder;
    private final TestingServer zooKeeper;
    private final HttpClient http = HttpClient.newHttpClient();
    private final Map<String, String> settings = new HashMap<>();
    private JobID job = new JobID();
    private String[] args = {};
    private @Nullable ApplicationCluster cluster;

    public Deployment(Path folder) throws Exception {
        this.folder = folder;
        Map<String, Object> local = Map.of("clientPortAddress", LOOPBACK);
        zooKeeper = new TestingServer(
                new InstanceSpec(folder.resolve("zk").toFile(), -1, -1, -1, false, -1, -1, -1, local, LOOPBACK), true);
        set("high-availability.type", "zookeeper");
        set("high-availability.zookeeper.quorum", zooKeeper.getConnectString());
        set("high-availability.storageDir", uri("ha"));
        set("job-result-store.delete-on-commit", "false");
        set("execution.shutdown-on-application-finish", "false");
        set("execution.submit-failed-job-on-application-error", "true");
        set("execution.checkpointing.dir", uri("checkpoints"));
        set("execution.checkpointing.interval", "300ms");
        set("jobmanager.adaptive-scheduler.executing.cooldown-after-rescaling", "0s");
        set("metrics.fetcher.update-interval", "1ms");
        set("web.refresh-interval", "1ms");
        set("web.checkpoints.cache-timeout", "1ms");
        set("io.tmp.dirs", folder.toString());
    }

    /** Changes a Flink setting for the next cluster. */
    public void set(String key, String value) {
        settings.put(key, value);
    }

    /** Deploys a new job from a snapshot, or from nothing if the path is empty. */
    public void deploy(String snapshot, String options) throws Exception {
        if (cluster != null) {
            cluster.close();
        }
        job = new JobID();
        submit(snapshot, options);
    }

    /** Ends the cluster, drops the stored job graph, and leaves the checkpoints for the next one to find. */
    public void upgradeByLastState(String options) throws Exception {
        upgradeByLastState(options, () -> {});
    }

    public void upgradeByLastState(String options, Runnable whileDown) throws Exception {
        cluster().closeAsyncWithoutCleaningHighAvailabilityData().get();
        try (var client = ZooKeeperUtils.startCuratorFramework(Configuration.fromMap(settings), error -> {})) {
            client.asCuratorFramework()
                    .delete()
                    .deletingChildrenIfNeeded()
                    .forPath(HighAvailabilityOptions.HA_ZOOKEEPER_EXECUTION_PLANS_PATH.defaultValue());
        }
        whileDown.run();
        submit(LAST_STATE, options);
    }

    /** Replaces the JobManager with one that has the same configuration. */
    public void failOver() throws Exception {
        cluster().closeAsyncWithoutCleaningHighAvailabilityData().get();
        start();
    }

    private void submit(String snapshot, String options) throws Exception {
        set("$internal.pipeline.job-id", job.toHexString());
        set("job-result-store.storage-path", uri("results/" + UUID.randomUUID()));
        settings.compute("execution.state-recovery.path", (key, old) -> snapshot.isEmpty() ? null : snapshot);
        args = options.split(" ");
        start();
    }

    private void start() throws Exception {
        cluster = new ApplicationCluster(Configuration.fromMap(settings), args);
        cluster.start();
    }

    /** Waits until the job has completed a checkpoint on this cluster. */
    public void awaitCheckpoint() {
        awaitThat(() -> get("/checkpoints").at("/counts/completed").asInt() > 0);
    }

    /** Waits for a condition, but no longer than the job is healthy. */
    public void awaitThat(Callable<Boolean> condition) {
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(50))
                .failFast(() -> assertThat(status() == JobStatus.FAILED ? failure() : "")
                        .isEmpty())
                .until(condition);
    }

    public void awaitFinish() {
        awaitThat(() -> status() == JobStatus.FINISHED);
    }

    /** Waits until the job has failed, and returns as much of the cause as the operator shows. */
    public String awaitFailure() throws Exception {
        await().atMost(Duration.ofSeconds(40)).until(this::status, JobStatus.FAILED::equals);
        return failure();
    }

    private String failure() throws Exception {
        Throwable failure =
                cluster().requestJobResult(job).get().getSerializedThrowable().orElseThrow();
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(REPORTED_LEVELS)
                .map(Throwable::getMessage)
                .toList()
                .toString();
    }

    /** The snapshot from which the operator resumes a job that has ended; empty if the job knows of none. */
    public String lastSnapshot() throws Exception {
        JsonNode latest = get("/checkpoints").path("latest");
        return Stream.of("restored", "completed", "savepoint")
                .map(latest::path)
                .filter(snapshot -> snapshot.has("external_path"))
                .max(Comparator.comparingLong(snapshot -> snapshot.path("id").asLong()))
                .map(snapshot -> snapshot.path("external_path").asText())
                .orElse("");
    }

    public String stopWithSavepoint() throws Exception {
        return cluster()
                .stopWithSavepoint(job, uri("savepoints"), false, SavepointFormatType.CANONICAL)
                .get();
    }

    /** The ids of the job's vertices, the source's first. */
    public List<String> vertices() throws Exception {
        return vertexDetails().map(vertex -> vertex.path("id").asText()).toList();
    }

    /** How many subtasks of each vertex are running. */
    public Map<String, Integer> runningSubtasks() throws Exception {
        Map<String, Integer> running = new TreeMap<>();
        vertexDetails()
                .forEach(vertex -> running.put(
                        vertex.path("id").asText(), vertex.at("/tasks/RUNNING").asInt()));
        return running;
    }

    private Stream<JsonNode> vertexDetails() throws Exception {
        JsonNode vertices = get("").path("vertices");
        return StreamSupport.stream(vertices.spliterator(), false);
    }

    /** Gives every vertex a parallelism in place, and waits until all run at it. */
    public void rescale(int parallelism) throws Exception {
        Map<String, Object> requirements = new HashMap<>();
        for (String vertex : vertices()) {
            requirements.put(
                    vertex, Map.of("parallelism", Map.of("lowerBound", parallelism, "upperBound", parallelism)));
        }
        HttpRequest.Builder put = request("/resource-requirements")
                .PUT(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(requirements)));
        assertThat(send(put).path("errors")).isEmpty();
        awaitThat(() -> runningSubtasks().values().stream().allMatch(running -> running == parallelism));
    }

    /** Flink's answer to a path below the job's. */
    public JsonNode get(String path) throws Exception {
        return send(request(path));
    }

    private HttpRequest.Builder request(String path) throws Exception {
        return HttpRequest.newBuilder(URI.create(cluster().getRestAddress().get() + "/jobs/" + job + path));
    }

    private JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return JSON.readTree(
                http.send(request.build(), HttpResponse.BodyHandlers.ofString()).body());
    }

    /** {@code INITIALIZING} also while the cluster knows no job. */
    private JobStatus status() throws Exception {
        return JobStatus.valueOf(get("/status").path("status").asText("INITIALIZING"));
    }

    private ApplicationCluster cluster() {
        return Objects.requireNonNull(cluster);
    }

    private String uri(String name) {
        return folder.resolve(name).toUri().toString();
    }

    @Override
    public void close() throws Exception {
        try (zooKeeper) {
            if (cluster != null) {
                cluster.close();
            }
        }
    }
}
