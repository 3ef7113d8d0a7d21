package dev.sash.cli.cluster;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A FlinkDeployment as the API server holds it, with the status that the operator has written. */
public record DeployedJob(Manifest manifest) {
    private static final String RECONCILIATION = "/status/reconciliationStatus/";

    /**
     * The spec that the state was written under. The current one may be an upgrade that the job has refused. Empty if
     * the operator has marked even that as stable, as it does at a restore and whenever it sees the job run.
     */
    public Optional<Manifest> lastStable() {
        Manifest stable = withSpec("lastStableSpec");
        boolean refused = state().equals("FAILED")
                && error().contains("cannot change across a restore")
                && stable.root().get("spec").equals(lastReconciled().root().get("spec"));
        return refused ? Optional.empty() : Optional.of(stable);
    }

    /** The spec that the operator has last acted on. */
    public Manifest lastReconciled() {
        return withSpec("lastReconciledSpec");
    }

    String name() {
        return manifest.name();
    }

    boolean hasBeenDeployed() {
        return !recorded("lastReconciledSpec").isMissingNode();
    }

    /** Whether the rest of the status is about the current spec. */
    boolean isObserved() {
        // Operators that have no observedGeneration record it beside the spec.
        long recorded = recorded("lastReconciledSpec")
                .at("/resource_metadata/metadata/generation")
                .asLong();
        return manifest.root().at("/status/observedGeneration").asLong(recorded)
                == manifest.root().at("/metadata/generation").asLong();
    }

    /** DEPLOYED, UPGRADING, ROLLING_BACK or ROLLED_BACK. */
    String reconciliation() {
        return manifest.text(RECONCILIATION + "state");
    }

    /** A Flink job status; RECONCILING while the operator gets none from the JobManager. */
    String state() {
        return manifest.text("/status/jobStatus/state");
    }

    String jobId() {
        return manifest.text("/status/jobStatus/jobId");
    }

    boolean jobManagerCannotStart() {
        return manifest.text("/status/jobManagerDeploymentStatus").equals("ERROR");
    }

    /** Whether no more checkpoints are to be expected. */
    boolean isStopped() {
        return !hasBeenDeployed()
                || List.of("FAILED", "FINISHED", "CANCELED").contains(state())
                || (lastReconciled().isSuspended() && manifest.isSuspended())
                || (state().equals("RECONCILING") && !error().isEmpty());
    }

    /** {@code status.error} as it is: the operator writes either JSON or plain text. */
    String error() {
        return manifest.text("/status/error");
    }

    /** The few words of {@link #error} that matter; empty if there is none. */
    public String cause() {
        JsonNode error = parse(error());
        if (!error.isObject()) {
            return error();
        }
        return Causes.ofChain(
                Stream.concat(Stream.of(error), error.path("throwableList").valueStream())
                        .map(each -> each.path("type").asText() + ": "
                                + each.path("message").asText(""))
                        .toList());
    }

    private Manifest withSpec(String field) {
        ObjectNode root = manifest.root().deepCopy();
        if (recorded(field).has("spec")) {
            root.set("spec", recorded(field).get("spec"));
        }
        return new Manifest(manifest.source(), root);
    }

    private JsonNode recorded(String field) {
        return parse(manifest.text(RECONCILIATION + field));
    }

    private static JsonNode parse(String text) {
        try {
            return Cluster.JSON.readTree(text);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }
}
