package dev.sash.e2e;

import static dev.sash.e2e.TestNamespace.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sash.cli.check.Manifests;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** {@code sash restore} on a deployed job with a standby JobManager, which takes an operator that can redeploy from a savepoint. */
class RestoreClusterIT {
    @RegisterExtension
    static final TestNamespace NAMESPACE = new TestNamespace();

    private static final String RELEASE = "pay";

    /** With no restarts, the loss of a TaskManager fails the job for good. */
    private final List<Object> values = List.of(
            "-f",
            Project.values("dev"),
            "-f",
            Programs.scratch("{flinkConfiguration: {restart-strategy.type: disable}, jobManager: {replicas: 2}}"));

    private final List<Object> release = List.of(RELEASE, Project.CHART, values);
    private final FlinkJob job = new FlinkJob(NAMESPACE, RELEASE);
    private final Shop shop = new Shop(NAMESPACE.kafka());

    @Test
    void rowsAreRepeatedOnlyOnce() {
        assumeTrue(NAMESPACE.hasRecentOperator(), "the operator is too old");
        NAMESPACE.helm("install", release).ok();
        NAMESPACE.sash("wait", RELEASE).ok();
        String early = restart(1);
        shop.pay(200);
        shop.closeForTheDay();
        long rows = shop.assertRowsOf(Project.spec(Programs.render(RELEASE, NAMESPACE.name(), values)))
                .size();

        assertThat(startedFrom(NAMESPACE.sash("restore", RELEASE, early))).isEqualTo(early);
        await("each row a second time").until(() -> rows() == 2 * rows);

        assertThat(restart(2)).isNotEqualTo(early);
        NAMESPACE.helm("rollback", RELEASE).ok();
        assertThat(startedFrom(NAMESPACE.sash("wait", RELEASE))).isNotEqualTo(early);
        deleteAFailedJobAndResumeIt();
        productionDeletesOldSavepoints();
        NAMESPACE.helm("upgrade", release, "--set", "suspended=true").ok();
        assertThat(NAMESPACE.sash("wait", RELEASE).ok()).contains("suspended");
        assertThat(rows()).isEqualTo(2 * rows);
    }

    private String restart(int nonce) {
        NAMESPACE.helm("upgrade", release, "--set", "restartNonce=" + nonce).ok();
        return startedFrom(NAMESPACE.sash("wait", RELEASE));
    }

    private void deleteAFailedJobAndResumeIt() {
        job.deletePod(FlinkJob.TASK_MANAGER);
        await("the job to fail")
                .until(() -> job.status().getJobStatus().getState().isGloballyTerminalState());
        NAMESPACE.helm("uninstall", RELEASE).ok();
        await("the job to end").until(() -> job.status() == null);
        NAMESPACE.helm("install", release).ok();
        assertThat(NAMESPACE.sash("wait", RELEASE).refusal()).contains("--start-empty-until");

        assertThat(startedFrom(NAMESPACE.sash("restore", RELEASE))).contains("/chk-");
    }

    private void productionDeletesOldSavepoints() {
        ObjectNode hurried =
                (ObjectNode) Manifests.objects(Project.values("prod")).get(0);
        hurried.retain("flinkConfiguration")
                .withObjectProperty("flinkConfiguration")
                .put("kubernetes.operator.periodic.savepoint.interval", "5s")
                .put("kubernetes.operator.savepoint.history.max.count", 2);
        NAMESPACE
                .helm("upgrade", release, "-f", Programs.scratch(hurried.toString()))
                .ok();

        String first = await("a periodic savepoint")
                .until(() -> job.status().getJobStatus().getSavepointInfo().getLastSavepoint(), Objects::nonNull)
                .getLocation();
        await("its deletion")
                .until(
                        () -> NAMESPACE.sash("snapshots", RELEASE).ok(),
                        listed -> listed.contains("  savepoint  ") && !listed.contains(first));
    }

    private static long rows() {
        return NAMESPACE.kafka().committed("totals").stream()
                .filter(row -> !row.contains(Shop.CLOSING_KEY))
                .count();
    }

    private static String startedFrom(Programs.Outcome waited) {
        assertThat(waited.ok()).contains("It started from ");
        return waited.out().strip().replaceFirst(".* ", "");
    }
}
