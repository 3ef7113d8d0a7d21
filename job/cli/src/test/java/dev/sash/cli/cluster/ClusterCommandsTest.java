package dev.sash.cli.cluster;

import static dev.sash.cli.cluster.Deployments.JOB_ID;
import static dev.sash.cli.cluster.Deployments.deployed;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sash.cli.MockApiServer;
import dev.sash.cli.MockApiServer.Request;
import dev.sash.cli.Sash;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code sash wait}, {@code snapshots} and {@code restore} against a mock API server on loopback. */
@Timeout(60)
class ClusterCommandsTest {
    private static final String JOB = MockApiServer.JOBS.formatted("pay") + "rolling";
    private static final String PODS = "/api/v1/namespaces/pay/pods";

    private final StringWriter said = new StringWriter();
    private MockApiServer server;
    private Path kubeconfig;

    @BeforeEach
    void startServer(@TempDir Path folder) throws IOException {
        server = new MockApiServer();
        kubeconfig = server.kubeconfig(folder);
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    @Test
    void restoresTheNewestSnapshotThatHasCommittedAndThenWithdrawsTheRequest() throws IOException {
        server.serve(JOB, 200, deployed("FINISHED").toString());
        listing(
                0,
                line("SAVEPOINT", "s3://b/periodic"),
                line("CHECKPOINT", "s3://b/chk-7"),
                line("STOP_SAVEPOINT", "x"));

        assertThat(sash("restore", "rolling")).isZero();

        List<Request> patches = server.requests("PATCH");
        JsonNode request = Cluster.JSON.readTree(patches.get(0).body()).at("/spec/job");
        assertThat(request.path("initialSavepointPath").asText()).isEqualTo("s3://b/chk-7");
        assertThat(request.path("savepointRedeployNonce").isIntegralNumber()).isTrue();
        assertThat(patches.get(1).body()).contains("\"initialSavepointPath\":null,\"savepointRedeployNonce\":null");
        assertThat(server.requests("DELETE")).map(Request::path).containsExactly(PODS + "/lister");
    }

    @Test
    void changesNothingUnlessTheSnapshotIsThereAndWillStay() throws IOException {
        String own = "s3://b/" + JOB_ID + "/chk-7";
        server.serve(JOB, 200, deployed("RUNNING").toString());
        assertRefused("is running or starting", "restore", "rolling");
        listing(0);
        assertRefused("There is no checkpoint or savepoint at s3://b/typo", "restore", "rolling", "s3://b/typo");
        listing(0, line("CHECKPOINT", own));
        assertRefused("is a checkpoint of the running job", "restore", "rolling", own);
        server.serve(JOB, 200, deployed("FAILED").toString());
        listing(0, line("UNREADABLE", "s3://b/chk-8"), line("STOP_SAVEPOINT", "s3://b/older"));
        assertRefused("Cannot read the _metadata file of s3://b/chk-8", "restore", "rolling");
        listing(
                1,
                "Exception in thread \"main\" java.io.IOException: no\n\tat A.b\nCaused by: a.Denied: 403\n\tat C.d");
        assertRefused("Cannot list the snapshots of rolling: a.Denied: 403", "restore", "rolling");
        assertRefused("There is no FlinkDeployment other in the namespace pay", "restore", "other");

        assertThat(server.requests("PATCH")).isEmpty();
    }

    @Test
    void theListerHasTheJobManagersAccountVolumesAndSettings() throws IOException {
        ObjectNode job = deployed("RUNNING");
        job.withObject("/spec/flinkConfiguration").put("s3.endpoint", "$(HOME)");
        job.withObject("/spec/jobManager").set("podTemplate", Cluster.JSON.readTree("""
                {"spec": {"containers": [{"envFrom": [{"secretRef": {"name": "s3"}}]}, {"name": "sidecar"}]}}"""));
        server.serve(JOB, 200, job.toString());
        listing(0, "Picked up JAVA_TOOL_OPTIONS", line("STOP_SAVEPOINT", "s3://b/s"));

        assertThat(sash("snapshots", "rolling")).isZero();

        assertThat(said.toString()).isEqualTo("2025-03-01T12:00:00Z  stop-savepoint  s3://b/s\n");
        JsonNode pod =
                Cluster.JSON.readTree(server.requests("POST").get(0).body()).get("spec");
        assertThat(pod.path("serviceAccountName").asText()).isEqualTo("sash");
        assertThat(pod.get("volumes")).isEqualTo(job.at("/spec/podTemplate/spec/volumes"));
        assertThat(pod.get("containers").size()).isOne();
        assertThat(pod.at("/containers/0").toString())
                .contains("sash:0.1.0", "\"mountPath\":\"/state\"", "secretRef", "s3.endpoint=$$(HOME)")
                .doesNotContain("containerPort");
    }

    @Test
    void aWaitThatRunsOutSaysWhatFor() throws IOException {
        ObjectNode job = deployed("RECONCILING");
        job.withObject("/status").put("error", "Job Not Found");
        server.serve(JOB, 200, job.toString());
        server.serve(PODS, 200, "{\"items\":[]}");

        assertThat(sash("wait", "rolling", "--timeout", "0")).isOne();
        assertThat(said.toString())
                .contains("waiting for the job to start: Job Not Found", "kubectl -n pay logs deployment/rolling");
    }

    @Test
    void aUserWhoMayNotForwardPortsIsToldAtOnce() throws IOException {
        String pod = """
                {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "jm", "namespace": "pay"},
                 "status": {"conditions": [{"type": "Ready", "status": "True"}]}}""";
        server.serve(JOB, 200, deployed("RUNNING").toString());
        server.serve(PODS, 200, "{\"items\":[" + pod + "]}");
        server.serve(PODS + "/jm/portforward", 403, "{}");

        assertRefused("may not use pods/portforward", "wait", "rolling", "--timeout", "30s");
    }

    private void assertRefused(String message, String... arguments) {
        assertThat(sash(arguments)).as(said::toString).isEqualTo(2);
        assertThat(said.toString()).contains(message);
    }

    private int sash(String... arguments) {
        said.getBuffer().setLength(0);
        var console = new PrintWriter(said, true);
        return Sash.commandLine()
                .setOut(console)
                .setErr(console)
                .execute(Stream.concat(Stream.of(arguments), Stream.of("--kubeconfig", kubeconfig.toString()))
                        .toArray(String[]::new));
    }

    /** Makes each pod that is created end with this status and log. */
    private void listing(int exitCode, String... log) {
        String pod = """
                {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "lister", "namespace": "pay"},
                 "status": {"phase": "Succeeded", "containerStatuses": [
                   {"name": "flink-main-container", "state": {"terminated": {"exitCode": %d}}}]}}""".formatted(exitCode);
        server.serve("POST " + PODS, 201, pod);
        server.serve(PODS, 200, "{\"metadata\":{\"resourceVersion\":\"1\"},\"items\":[" + pod + "]}");
        server.serve(PODS + "/lister", 200, pod);
        server.serve(PODS + "/lister/log", 200, String.join("\n", log));
    }

    private static String line(String kind, String path) {
        return "snapshot\t2025-03-01T12:00:00.250Z\t" + kind + "\t" + path;
    }
}
