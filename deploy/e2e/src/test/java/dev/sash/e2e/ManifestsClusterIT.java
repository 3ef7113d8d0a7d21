package dev.sash.e2e;

import static dev.sash.e2e.Programs.scratch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sash.flink.spec.Approach;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files of deploy/jobs and deploy/upgrade, under {@code kubectl apply}. */
class ManifestsClusterIT {
    @RegisterExtension
    static final TestNamespace NAMESPACE = new TestNamespace();

    private static Shop shop;

    @BeforeAll
    static void fillTheTopics() {
        NAMESPACE.kubectl("apply", "-f", Project.job("shared")).ok();
        shop = new Shop(NAMESPACE.kafka());
        shop.pay(2_000);
        shop.order(100);
        shop.closeForTheDay();
    }

    @Test
    void theRollingManifestWritesTheModelsRowsAndItsVolumeCanBeListed() {
        Path rolling = Project.job("rolling");
        NAMESPACE.kubectl("apply", "-f", rolling).ok();
        assertThat(NAMESPACE.sash("wait", "rolling").ok()).contains("with no state");
        assertThat(NAMESPACE.sash("snapshots", "rolling").ok())
                .containsPattern("Z  checkpoint +file:/state/rolling/checkpoints/\\w+/chk-\\d+\n");

        assertThat(rowsOf(rolling)).hasSize(shop.payments());
    }

    @Test
    void anOuterJoinWritesPairsAndUnpaidOrders() {
        assertThat(rowsOf(Project.job("interval-join")))
                .anyMatch(row -> row.contains("\"right\":null"))
                .anyMatch(row -> row.contains("\"right\":{"));
    }

    @Test
    void argumentsAloneChooseTheSqlApproach() throws IOException {
        Path sql = scratch(Files.readString(Project.job("sliding"))
                .replace("--approach=state", "--approach=sql")
                .replace("- --state-ttl=30d", ""));

        assertThat(Project.spec(sql).approach()).isEqualTo(Approach.SQL);
        assertThat(rowsOf(sql)).isNotEmpty();
    }

    @Test
    void aRefusedLastStateUpgradeFailsAndCanBeUndone() throws IOException {
        assumeTrue(NAMESPACE.hasRecentOperator(), "the operator is too old");
        String lastState = Files.readString(Project.job("window-join")).replace(": savepoint\n", ": last-state\n");
        Path good = scratch(lastState);
        NAMESPACE.kubectl("apply", "-f", good).ok();
        NAMESPACE.sash("wait", "window-join").ok();

        Path otherKey = scratch(lastState.replace("--approach=state", "--left.key=amount"));
        NAMESPACE.kubectl("apply", "-f", otherKey).ok();

        assertThat(NAMESPACE.sash("wait", "window-join").refusal()).contains("--left.key cannot change");
        Programs.sashCheck(good, "--live", "--kubeconfig", NAMESPACE.kubeconfig(), "-n", NAMESPACE.name())
                .ok();
        NAMESPACE.kubectl("apply", "-f", good).ok();
        assertThat(NAMESPACE.sash("wait", "window-join").ok()).contains("/chk-");
        assertThat(rowsOf(good)).isNotEmpty();
    }

    @Test
    void theServerAcceptsEveryManifest() {
        assertThat(dryRun(Project.JOBS).lines())
                .filteredOn(line -> line.startsWith("flinkdeployment"))
                .hasSize(5);
        assertThat(dryRun(Project.UPGRADE.resolve("upgrade.yaml"))).startsWith("flinkdeployment");
        assertThat(dryRun(Project.UPGRADE.resolve("savepoint.yaml"))).startsWith("flinkstatesnapshot");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dev", "staging", "prod"})
    void theServerAcceptsEachEnvironmentsJob(String environment) {
        Path rendered = Programs.render("pay", NAMESPACE.name(), "-f", Project.values(environment));

        assertThat(dryRun(scratch(Project.first("FlinkDeployment", rendered).toString())))
                .startsWith("flinkdeployment");
    }

    private static List<String> rowsOf(Path manifest) {
        NAMESPACE.kubectl("apply", "-f", manifest).ok();
        List<String> rows = shop.assertRowsOf(Project.spec(manifest));
        NAMESPACE.kubectl("delete", "--wait=false", "-f", manifest).ok();
        return rows;
    }

    private static String dryRun(Path manifest) {
        return NAMESPACE.kubectl("apply", "--dry-run=server", "-f", manifest).ok();
    }
}
