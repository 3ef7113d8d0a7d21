package dev.sash.cli.cluster;

import static dev.sash.cli.cluster.Deployments.deployed;
import static dev.sash.cli.cluster.Deployments.withError;
import static dev.sash.cli.cluster.Rollout.Outcome.DONE;
import static dev.sash.cli.cluster.Rollout.Outcome.FAILED;
import static dev.sash.cli.cluster.Rollout.Outcome.PENDING;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sash.cli.cluster.Rollout.Progress;
import java.io.IOException;
import org.apache.flink.util.ExceptionUtils;
import org.junit.jupiter.api.Test;

class RolloutTest {
    private static final String SERIALIZED = "org.apache.flink.util.SerializedThrowable";
    private static final String OPERATOR = "org.apache.flink.kubernetes.operator.exception.";

    private final ObjectNode checkpoints = Cluster.JSON.createObjectNode();
    private final ObjectNode exceptions = Cluster.JSON.createObjectNode();
    private final Rollout rollout = new Rollout((job, path) -> path.equals("/checkpoints") ? checkpoints : exceptions);

    @Test
    void aRunningJobIsDoneOnlyAfterACheckpoint() {
        checkpoints.withObject("/latest/restored").put("external_path", "s3://b/s");
        checkpoints.withObject("/latest/failed").put("failure_message", "Access Denied");
        assertThat(judge(deployed("RUNNING")))
                .isEqualTo(new Progress(PENDING, "waiting for a checkpoint: Access Denied"));

        checkpoints.withObject("/counts").put("completed", 1);
        assertThat(judge(deployed("RESTARTING")).outcome()).isEqualTo(PENDING);
        assertThat(judge(deployed("RUNNING")))
                .isEqualTo(new Progress(DONE, "running, and has completed a checkpoint. It started from s3://b/s"));
    }

    @Test
    void neitherTheCheckpointsNorTheFailureOfTheOldSpecCount() {
        checkpoints.withObject("/counts").put("completed", 9);
        ObjectNode upgrading = deployed("RUNNING");
        upgrading.withObject("/status/reconciliationStatus").put("state", "UPGRADING");
        Progress waiting = new Progress(PENDING, "waiting for the operator to deploy the spec");

        assertThat(judge(changed(deployed("RUNNING")))).isEqualTo(waiting);
        assertThat(judge(upgrading)).isEqualTo(waiting);
        assertThat(judge(changed(withError(deployed("FAILED"), SERIALIZED, "old"))))
                .isEqualTo(waiting);
    }

    @Test
    void aFailedJobGivesSashsOwnMessage() {
        ObjectNode refused = withError(
                deployed("FAILED"),
                SERIALIZED,
                "org.apache.flink.client.program.ProgramInvocationException: The main method caused an error",
                SERIALIZED,
                "dev.sash.core.spec.UsageException: Cannot read the snapshot s3://b/s: absent",
                SERIALIZED,
                "java.io.FileNotFoundException: absent");

        assertThat(judge(refused))
                .isEqualTo(new Progress(FAILED, "the job has failed: Cannot read the snapshot s3://b/s: absent"));
    }

    @Test
    void aJobThatKeepsRestartingGivesItsRootCause() {
        String trace = ExceptionUtils.stringifyException(new RuntimeException("outer", new IOException("disk full")));
        for (int failures = 1; failures <= 3; failures++) {
            exceptions.withArray("/exceptionHistory/entries").addObject().put("stacktrace", trace);

            Progress progress = judge(deployed("RUNNING"));

            assertThat(progress.outcome()).isEqualTo(failures < 3 ? PENDING : FAILED);
            assertThat(progress.words()).endsWith(": java.io.IOException: disk full");
        }
    }

    @Test
    void aSpecThatTheOperatorRefusesFailsOnceTheErrorHasLasted() {
        ObjectNode invalid = changed(withError(deployed("RUNNING"), OPERATOR + "ValidationException", "Bad memory"));

        assertThat(afterAWhile(invalid))
                .isEqualTo(new Progress(FAILED, "the operator has refused the spec: Bad memory"));
    }

    @Test
    void aMissingImageFailsAndAVolumeThatIsNotMountedYetDoesNot() {
        assertThat(afterAWhile(podError("ImagePullBackOff", "No image")))
                .isEqualTo(new Progress(FAILED, "the JobManager cannot start: No image"));
        assertThat(afterAWhile(podError("FailedMount", "No ConfigMap")))
                .isEqualTo(new Progress(PENDING, "waiting for the JobManager's pod: No ConfigMap"));
    }

    @Test
    void theOperatorsOwnRollbackIsAFailure() {
        checkpoints.withObject("/counts").put("completed", 9);
        ObjectNode rolledBack = deployed("RUNNING");
        rolledBack.withObject("/status/reconciliationStatus").put("state", "ROLLED_BACK");

        assertThat(judge(rolledBack).outcome()).isEqualTo(FAILED);
    }

    private Progress afterAWhile(ObjectNode job) {
        for (int reading = 1; reading < Rollout.READINGS_OF_AN_ERROR; reading++) {
            assertThat(judge(job).outcome()).isEqualTo(PENDING);
        }
        return judge(job);
    }

    private static ObjectNode podError(String reason, String message) {
        ObjectNode error = Cluster.JSON.createObjectNode();
        error.put("type", OPERATOR + "DeploymentFailedException").put("message", message);
        error.putObject("additionalMetadata").put("reason", reason);
        ObjectNode job = deployed("RECONCILING");
        job.withObject("/status").put("jobManagerDeploymentStatus", "ERROR").put("error", error.toString());
        return job;
    }

    private Progress judge(ObjectNode job) {
        return rollout.judge(new DeployedJob(new Manifest("test", job)));
    }

    private static ObjectNode changed(ObjectNode job) {
        job.withObject("/metadata").put("generation", 3);
        return job;
    }
}
