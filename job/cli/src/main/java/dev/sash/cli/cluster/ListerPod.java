package dev.sash.cli.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sash.flink.snapshots.SnapshotLister;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Properties;

/** The pod that runs {@link SnapshotLister}: a job's JobManager pod with another command. */
final class ListerPod {
    private static final Map<String, Quantity> SIZE =
            Map.of("cpu", new Quantity("500m"), "memory", new Quantity("512Mi"));

    private ListerPod() {}

    static Pod of(Manifest job, Map<String, String> settings) {
        JsonNode spec = job.root().path("spec");
        ObjectNode template = Cluster.JSON.createObjectNode();
        template.putObject("spec");
        merge(template, spec.path("podTemplate"));
        merge(template, spec.at("/jobManager/podTemplate"));
        Pod base = Cluster.JSON.convertValue(template.retain("metadata", "spec"), Pod.class);
        Container main = base.getSpec().getContainers().stream()
                .filter(container -> Manifest.MAIN_CONTAINER.equals(container.getName()))
                .findFirst()
                .orElseGet(Container::new);
        return new PodBuilder(base)
                .editOrNewMetadata()
                .withName(null)
                .withGenerateName(job.name() + "-snapshots-")
                .withNamespace(job.namespace())
                // So that it does not outlast the job if this command is killed.
                .addNewOwnerReference()
                .withApiVersion(Manifest.API_VERSION)
                .withKind(Manifest.KIND)
                .withName(job.name())
                .withUid(job.text("/metadata/uid"))
                .endOwnerReference()
                .endMetadata()
                .editSpec()
                .withRestartPolicy("Never")
                .withServiceAccountName(job.text("/spec/serviceAccount"))
                .withContainers(lister(main, job, settings))
                .endSpec()
                .build();
    }

    private static Container lister(Container main, Manifest job, Map<String, String> settings) {
        String jar = job.text("/spec/job/jarURI").replaceFirst("^local://", "");
        String pullPolicy = job.text("/spec/imagePullPolicy");
        return new ContainerBuilder(main)
                .withName(Manifest.MAIN_CONTAINER)
                .withImage(job.text("/spec/image"))
                .withImagePullPolicy(pullPolicy.isEmpty() ? "IfNotPresent" : pullPolicy)
                // Arguments and no command, since the image's entrypoint may enable plugins.
                .withArgs(
                        "java",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:MaxRAMPercentage=50",
                        "-cp",
                        literal("/opt/flink/lib/*:" + jar),
                        SnapshotLister.class.getName())
                .addNewEnv()
                .withName(SnapshotLister.SETTINGS)
                .withValue(literal(asProperties(settings)))
                .endEnv()
                .withPorts()
                .withStartupProbe(null)
                .withLivenessProbe(null)
                .withNewResources()
                .withRequests(SIZE)
                .withLimits(SIZE)
                .endResources()
                .build();
    }

    /** As the operator merges pod templates: maps by key, and lists by position. */
    private static JsonNode merge(JsonNode base, JsonNode overlay) {
        if (base instanceof ObjectNode map && (overlay.isObject() || overlay.isMissingNode())) {
            overlay.forEachEntry((key, value) -> map.set(key, merge(map.path(key), value)));
            return map;
        }
        if (base instanceof ArrayNode list && overlay.isArray()) {
            for (int i = 0; i < overlay.size(); i++) {
                if (i < list.size()) {
                    list.set(i, merge(list.get(i), overlay.get(i)));
                } else {
                    list.add(overlay.get(i));
                }
            }
            return list;
        }
        return overlay.deepCopy();
    }

    private static String asProperties(Map<String, String> settings) {
        Properties properties = new Properties();
        properties.putAll(settings);
        StringWriter text = new StringWriter();
        try {
            properties.store(text, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /** Kubernetes would expand {@code $(NAME)}. */
    private static String literal(String text) {
        return text.replace("$", "$$");
    }
}
