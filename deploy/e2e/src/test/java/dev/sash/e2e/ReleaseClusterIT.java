package dev.sash.e2e;

import static dev.sash.e2e.FlinkJob.JOB_MANAGER;
import static dev.sash.e2e.FlinkJob.TASK_MANAGER;
import static dev.sash.e2e.TestNamespace.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * The life of one Helm release, with payments flowing throughout. At its end no row is missing, wrong or repeated. Its
 * state is on a volume, or in the bucket of the values that {@code -Dsash.bucket} names.
 */
class ReleaseClusterIT {
    @RegisterExtension
    static final TestNamespace NAMESPACE = new TestNamespace();

    private static final String RELEASE = "pay";
    private static final List<Object> DEV = List.of(
            "-f",
            Project.values("dev"),
            Stream.ofNullable(System.getProperty("sash.bucket"))
                    .map(values -> List.of("-f", Project.ROOT.resolve(values)))
                    .toList());
    private static final List<Object> SCALED = List.of(DEV, "--set", "parallelism=2");
    private static final Pattern METRIC = Pattern.compile("flink_(job|task)manager_\\w*[A-Za-z]\\b");

    private final FlinkJob job = new FlinkJob(NAMESPACE, RELEASE);
    private final Shop shop = new Shop(NAMESPACE.kafka());
    private final ScheduledExecutorService till = Executors.newSingleThreadScheduledExecutor();

    @AfterEach
    void stopPaying() {
        till.shutdownNow();
    }

    @Test
    void losesNothingThroughUpgradesCrashesARollbackAndAReinstall() throws Exception {
        Future<?> paying = till.scheduleWithFixedDelay(() -> shop.pay(4), 0, 200, TimeUnit.MILLISECONDS);

        install();
        rescaleThroughASavepoint();
        loseTheTaskManagerAndThenTheJobManager();
        refuseAnUpgradeAndRollBack();
        uninstallAndInstallAgain();
        servesEveryMetricThatIsNamed();

        assertThat(paying).isNotDone();
        till.shutdown();
        assertThat(till.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
        shop.closeForTheDay();
        assertThat(shop.assertRowsOf(Project.spec(render(DEV)))).hasSize(shop.payments());
    }

    private void install() throws IOException {
        assertThat(NAMESPACE.helm("install", RELEASE, Project.CHART, DEV).ok()).contains("sash wait pay");
        assertThat(NAMESPACE.sash("wait", RELEASE).ok()).contains("with no state");
        awaitNewRows();
        assertThat(job.ask("/checkpoints/config").path("state_backend").asText())
                .contains("RocksDB");
        assertThat(job.get(JOB_MANAGER, 8081, "/config")).contains("\"web-submit\":false");
    }

    private void servesEveryMetricThatIsNamed() throws IOException {
        String named = Files.readString(render("-f", Project.values("prod"))) + Files.readString(Project.RUNBOOK);
        String served = job.get(JOB_MANAGER, 9249, "/") + job.get(TASK_MANAGER, 9249, "/");

        assertThat(metrics(named)).hasSizeGreaterThan(12);
        assertThat(metrics(served)).containsAll(metrics(named));
        assertThat(served).contains("input=\"events\"", "reason=\"late\"");
    }

    private void rescaleThroughASavepoint() throws IOException {
        assertThat(checkLive(SCALED).ok()).contains("the state survives");

        NAMESPACE.helm("upgrade", RELEASE, Project.CHART, SCALED).ok();

        assertThat(NAMESPACE.sash("wait", RELEASE).ok()).contains(savepointFolder());
        assertThat(job.ask("").get("vertices").findValues("parallelism"))
                .map(JsonNode::asInt)
                .contains(2);
        awaitNewRows();
    }

    private void loseTheTaskManagerAndThenTheJobManager() {
        job.deletePod(TASK_MANAGER);
        awaitNewRows();

        String before = job.startTime();
        job.deletePod(JOB_MANAGER);
        job.awaitRunningAfter(before);
        awaitNewRows();
    }

    private void refuseAnUpgradeAndRollBack() throws IOException {
        List<Object> otherKey = List.of(SCALED, "--set", "options.events\\.key=card");
        assertThat(checkLive(otherKey).refusal()).contains("--events.key cannot change");

        NAMESPACE.helm("upgrade", RELEASE, Project.CHART, otherKey).ok();

        assertThat(NAMESPACE.sash("wait", RELEASE).refusal())
                .contains("pay: the job has failed: --events.key cannot change");
        await("the condition of the alert SashJobDown")
                .until(
                        () -> metrics(job.get(JOB_MANAGER, 9249, "/")),
                        served -> !served.contains("flink_jobmanager_job_runningTime"));
        assertThat(checkLive(SCALED).ok()).contains("the state survives");

        NAMESPACE.helm("rollback", RELEASE).ok();

        assertThat(NAMESPACE.sash("wait", RELEASE).ok()).contains(savepointFolder());
        awaitNewRows();
    }

    /** The last install also has a jar added to its image, its broker in a Secret and its rules in the values. */
    private void uninstallAndInstallAgain() throws IOException {
        String upgradeSavepoint = restoredFrom();
        assertThat(NAMESPACE.sash("restore", RELEASE).refusal()).contains("is running");
        uninstall();
        NAMESPACE.helm("install", RELEASE, Project.CHART, DEV).ok();
        assertThat(NAMESPACE.sash("wait", RELEASE).refusal()).contains("the job has failed", "--start-empty-until");
        uninstall();

        String properties = "--from-literal=client.properties=bootstrap.servers=sash-kafka-bootstrap:9092\n"
                + "metric.reporters=" + AddedReporter.class.getName();
        NAMESPACE.kubectl("create", "secret", "generic", "login", properties).ok();
        Path values = Programs.scratch("""
                image: {repository: sash-test-added-jar}
                systemProperties: {%s: "it's $(HOME) & more"}
                kafkaSecret: {name: login}
                options: {kafka.servers: null, rules: null}
                rulesFile: {name: rules.jsonl, content: %s}
                """.formatted(
                        AddedReporter.GREETING, Project.JSON.writeValueAsString(String.join("\n", Shop.rules()))));
        List<Object> release = List.of(RELEASE, Project.CHART, DEV, "-f", values);
        NAMESPACE.helm("install", release, "--set", "suspended=true").ok();
        assertThat(NAMESPACE.sash("restore", RELEASE, upgradeSavepoint + "0").refusal())
                .contains("There is no checkpoint or savepoint at");
        assertThat(NAMESPACE.sash("restore", RELEASE).ok()).contains("suspended");
        NAMESPACE.helm("upgrade", release, "--set", "suspended=false").ok();

        assertThat(NAMESPACE.sash("wait", RELEASE).ok())
                .contains(savepointFolder())
                .doesNotContain(upgradeSavepoint);
        for (String component : List.of(JOB_MANAGER, TASK_MANAGER)) {
            String pod = job.pods(component).get(0).getMetadata().getName();
            assertThat(NAMESPACE.kubectl("logs", pod).ok()).contains("AddedReporter says it's $(HOME) & more");
        }
        awaitNewRows();
    }

    private void uninstall() {
        NAMESPACE.helm("uninstall", RELEASE).ok();
        await("the job to end").until(() -> job.status() == null);
    }

    /** Flink writes {@code file:/} for {@code file:///}. */
    private static String savepointFolder() {
        return Project.first("FlinkDeployment", render(DEV))
                .findValue("execution.checkpointing.savepoint-dir")
                .asText()
                .replace(":///", ":/");
    }

    private String restoredFrom() throws IOException {
        return job.ask("/checkpoints").at("/latest/restored/external_path").asText();
    }

    /** Waits for the row of a payment that has not been sent yet. */
    private void awaitNewRows() {
        int sent = shop.payments();
        await("more than " + sent + " rows")
                .until(() -> NAMESPACE.kafka().committed("totals").size() > sent);
    }

    private static Programs.Outcome checkLive(List<Object> values) {
        return Programs.sashCheck(render(values), "--live", "--kubeconfig", NAMESPACE.kubeconfig());
    }

    private static Path render(Object... values) {
        return Programs.render(RELEASE, NAMESPACE.name(), values);
    }

    private static List<String> metrics(String text) {
        return METRIC.matcher(text).results().map(MatchResult::group).distinct().toList();
    }
}
