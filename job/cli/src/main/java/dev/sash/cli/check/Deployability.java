package dev.sash.cli.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sash.cli.cluster.Manifest;
import java.util.List;

/** Finds what the operator, or the job at its start, would refuse. */
final class Deployability {
    private static final String FLINK_VERSION = "v2_2";

    private Deployability() {}

    static void check(Manifest manifest, Settings settings, Findings findings) {
        if (!manifest.text("/apiVersion").equals(Manifest.API_VERSION)) {
            findings.problem("apiVersion must be " + Manifest.API_VERSION + ".");
        }
        if (!manifest.name().matches("[a-z]([-a-z0-9]{0,43}[a-z0-9])?")) {
            findings.problem(
                    "metadata.name must be 1 to 45 lower-case letters, digits and dashes, starting with a letter.");
        }
        if (!manifest.text("/spec/flinkVersion").equals(FLINK_VERSION)) {
            findings.problem("spec.flinkVersion must be " + FLINK_VERSION + ", the Flink that Sash is built for.");
        }
        for (String field : List.of("spec.image", "spec.serviceAccount", "spec.job.jarURI")) {
            if (manifest.text("/" + field.replace('.', '/')).isBlank()) {
                findings.problem(field + " is missing.");
            }
        }
        for (String role : Manifest.ROLES) {
            JsonNode pod = manifest.root().path("spec").path(role);
            if (!pod.path("resource").has("memory") && !settings.sizesMemoryOf(role)) {
                findings.problem("spec." + role + ".resource.memory is missing.");
            }
        }
        checkParallelism(manifest, settings, findings);
        settings.refusedByTheJob().forEach(findings::problem);
    }

    private static void checkParallelism(Manifest manifest, Settings settings, Findings findings) {
        int parallelism = manifest.root().at("/spec/job/parallelism").asInt();
        if (parallelism < 1 && manifest.root().at("/spec/taskManager/replicas").asInt() < 1) {
            findings.problem("spec.job.parallelism must be at least 1.");
        }
        if (parallelism > settings.maxParallelism()) {
            findings.problem("spec.job.parallelism is above pipeline.max-parallelism, which is "
                    + settings.maxParallelism() + ".");
        }
    }
}
