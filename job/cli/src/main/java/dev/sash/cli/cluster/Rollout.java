package dev.sash.cli.cluster;

import static org.apache.flink.kubernetes.operator.api.status.ReconciliationState.DEPLOYED;
import static org.apache.flink.kubernetes.operator.api.status.ReconciliationState.UPGRADING;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;

/** Judges, from one reading of a FlinkDeployment after another, whether its current spec has taken effect. */
final class Rollout {
    /** A job that has failed this often before its first checkpoint is not just waiting for a pod. */
    private static final int MOST_FAILURES = 3;

    /** An error may be about the spec before, which the operator does not say, or be one that Kubernetes gets over. */
    static final int READINGS_OF_AN_ERROR = 8;

    /** Flink's REST API, below {@code /jobs/ID}. */
    interface JobManager {
        JsonNode get(DeployedJob job, String path) throws IOException;
    }

    enum Outcome {
        PENDING,
        DONE,
        FAILED
    }

    record Progress(Outcome outcome, String words) {}

    private final JobManager jobManager;
    private String lastError = "";
    private int readingsOfError;

    Rollout(JobManager jobManager) {
        this.jobManager = jobManager;
    }

    Progress judge(DeployedJob job) {
        readingsOfError = job.error().isEmpty() || !job.error().equals(lastError) ? 1 : readingsOfError + 1;
        lastError = job.error();
        if (job.manifest().isSuspended()
                && !job.hasBeenDeployed()
                && job.error().isEmpty()) {
            return new Progress(Outcome.DONE, "suspended, and has not started yet");
        }
        if (!job.isObserved() || job.reconciliation().equals(UPGRADING.name())) {
            return beforeDeployment(job);
        }
        if (!job.reconciliation().equals(DEPLOYED.name())) {
            return failed("the operator has gone back to the last stable spec", job.cause());
        }
        if (job.manifest().isSuspended()) {
            return new Progress(Outcome.DONE, "suspended");
        }
        if (job.jobManagerCannotStart()) {
            // A sound pod may fail to mount at first, and the operator reports that until the image has been pulled.
            return readingsOfError < READINGS_OF_AN_ERROR || job.error().contains("FailedMount")
                    ? pending("waiting for the JobManager's pod", job.cause())
                    : failed("the JobManager cannot start", job.cause());
        }
        return switch (job.state()) {
            case "FAILED" -> failed("the job has failed", job.cause());
            case "FINISHED" -> new Progress(Outcome.DONE, "finished, at the end of its input");
            default -> askTheJobManager(job);
        };
    }

    private Progress beforeDeployment(DeployedJob job) {
        boolean refused = job.error().contains("operator.exception.ValidationException")
                || job.error().contains("Manual restore required");
        if (refused && readingsOfError >= READINGS_OF_AN_ERROR) {
            return failed("the operator has refused the spec", job.cause());
        }
        // A failed job's error is about the spec that is being replaced.
        return pending(
                "waiting for the operator to deploy the spec", job.state().equals("FAILED") ? "" : job.cause());
    }

    private Progress askTheJobManager(DeployedJob job) {
        try {
            JsonNode checkpoints = jobManager.get(job, "/checkpoints");
            if (checkpoints.at("/counts/completed").asLong() > 0 && job.state().equals("RUNNING")) {
                String restored =
                        checkpoints.at("/latest/restored/external_path").asText("");
                return new Progress(
                        Outcome.DONE,
                        "running, and has completed a checkpoint. It started "
                                + (restored.isEmpty() ? "with no state" : "from " + restored));
            }
            JsonNode failures = jobManager.get(job, "/exceptions").at("/exceptionHistory/entries");
            if (failures.isEmpty()) {
                return pending(
                        "waiting for a checkpoint",
                        checkpoints.at("/latest/failed/failure_message").asText(""));
            }
            String cause =
                    Causes.ofStackTrace(failures.get(0).path("stacktrace").asText());
            return failures.size() >= MOST_FAILURES
                            && checkpoints.at("/counts/completed").asLong() == 0
                    ? failed("the job keeps failing", cause)
                    : pending("waiting for a checkpoint after a failure", cause);
        } catch (IOException e) {
            return pending("waiting for the job to start", job.cause());
        }
    }

    private static Progress pending(String what, String cause) {
        return new Progress(Outcome.PENDING, cause.isEmpty() ? what : what + ": " + cause);
    }

    private static Progress failed(String what, String cause) {
        return new Progress(Outcome.FAILED, cause.isEmpty() ? what : what + ": " + cause);
    }
}
