package dev.sash.cli.check;

import static dev.sash.cli.check.Checks.ROLLING;
import static dev.sash.cli.check.Checks.check;
import static dev.sash.cli.check.Checks.edited;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sash.cli.MockApiServer;
import dev.sash.cli.check.Checks.Result;
import dev.sash.core.spec.UsageException;
import dev.sash.flink.restore.RestoreGuard;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code --live} against a mock API server on loopback. */
@Timeout(60)
class LiveCheckTest {
    @TempDir
    Path folder;

    private MockApiServer server;
    private Path kubeconfig;
    private Path otherKey;

    @BeforeEach
    void startServer() throws IOException {
        server = new MockApiServer();
        kubeconfig = server.kubeconfig(folder);
        otherKey = edited(folder, "--approach=state", "--events.key=card");
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    @Test
    void comparesWithTheJobInTheContextsNamespace() {
        serve("pay", 200, object(ROLLING).toString());

        assertThat(live(ROLLING).text()).contains(": ok", "pay/rolling: the state survives");
        assertThat(live(otherKey).problems()).singleElement().asString().contains("--events.key cannot change");
    }

    @Test
    void afterARefusedUpgradeComparesWithTheLastStableSpec() {
        ObjectNode refused = object(otherKey);
        refused.withObject("/status/reconciliationStatus")
                .put("lastStableSpec", object(ROLLING).retain("spec").toString());
        serve("pay", 200, refused.toString());

        assertThat(live(ROLLING).status()).isZero();
        assertThat(live(otherKey).status()).isEqualTo(2);
    }

    @Test
    void aRefusedSpecThatWasMarkedStableDoesNotBarTheRightOne() {
        String refusal = RestoreGuard.problems(Map.of("--events.key", "key"), Map.of("--events.key", "card"))
                .get(0);
        ObjectNode refused = object(otherKey);
        String spec = object(otherKey).retain("spec").toString();
        refused.withObject("/status").put("error", refusal);
        refused.withObject("/status/jobStatus").put("state", "FAILED");
        refused.withObject("/status/reconciliationStatus")
                .put("lastStableSpec", spec)
                .put("lastReconciledSpec", spec);
        serve("pay", 200, refused.toString());

        assertThat(live(ROLLING).text())
                .contains(": ok", "not compared", refusal)
                .doesNotContain("survives");
    }

    @Test
    void comparesANonceWithTheSpecThatTheOperatorHasLastActedOn() throws IOException {
        Path back = edited(folder, "state: running", "initialSavepointPath: s3://b/s\n    savepointRedeployNonce: 1");
        ObjectNode upgraded = object(ROLLING);
        upgraded.withObject("/status/reconciliationStatus")
                .put("lastStableSpec", object(back).retain("spec").toString())
                .put("lastReconciledSpec", object(ROLLING).retain("spec").toString());
        serve("pay", 200, upgraded.toString());

        assertThat(live(back).problems()).singleElement().asString().contains("from unset to 1");
    }

    @Test
    void saysThatAnAbsentJobStartsEmpty() {
        serve("pay", 200, object(ROLLING).toString());

        assertThat(check(otherKey, "--live", "--kubeconfig", kubeconfig, "-n", "other")
                        .text())
                .contains(": ok", "No job of this name is in namespace other, so it starts with no state");
    }

    @Test
    void aRefusalIsNoPass() {
        serve("pay", 403, "{\"kind\":\"Status\",\"apiVersion\":\"v1\",\"code\":403,\"message\":\"not for you\"}");

        assertThatThrownBy(() -> live(ROLLING))
                .isInstanceOf(UsageException.class)
                .hasMessageEndingWith("not for you");
    }

    @Test
    void anUnknownContextIsNotReplacedByTheCurrentOne() {
        assertThatThrownBy(() -> check(ROLLING, "--live", "--kubeconfig", kubeconfig, "--context", "prod"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("no context called prod");
    }

    private Result live(Path manifest) {
        return check(manifest, "--live", "--kubeconfig", kubeconfig);
    }

    private static ObjectNode object(Path manifest) {
        return (ObjectNode) Manifests.objects(manifest).get(0);
    }

    private void serve(String namespace, int status, String json) {
        server.serve(MockApiServer.JOBS.formatted(namespace) + "rolling", status, json);
    }
}
