package dev.sash.cli.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sash.cli.check.Manifests;
import java.nio.file.Path;

/** The rolling manifest, with the statuses that the operator writes. */
final class Deployments {
    static final String JOB_ID = "0123456789abcdef0123456789abcdef";

    private Deployments() {}

    /** Deployed under its current spec, which is its second. */
    static ObjectNode deployed(String state) {
        ObjectNode job = (ObjectNode)
                Manifests.objects(Path.of("../../deploy/jobs/rolling.yaml")).get(0);
        job.withObject("/metadata").put("namespace", "pay").put("uid", "u1").put("generation", 2);
        job.withObject("/status").put("observedGeneration", 2).put("jobManagerDeploymentStatus", "READY");
        job.withObject("/status/jobStatus").put("state", state).put("jobId", JOB_ID);
        job.withObject("/status/reconciliationStatus")
                .put("state", "DEPLOYED")
                .put("lastReconciledSpec", job.deepCopy().retain("spec").toString());
        return job;
    }

    /** Takes the type and the message of an exception, and then those of its causes. */
    static ObjectNode withError(ObjectNode job, String... typesAndMessages) {
        ObjectNode error = Cluster.JSON.createObjectNode();
        for (int i = 0; i < typesAndMessages.length; i += 2) {
            (i == 0 ? error : error.withArrayProperty("throwableList").addObject())
                    .put("type", typesAndMessages[i])
                    .put("message", typesAndMessages[i + 1]);
        }
        job.withObject("/status").put("error", error.toString());
        return job;
    }
}
