package dev.sash.cli.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One FlinkDeployment. It stays a tree, so that one bad field does not hide the others.
 *
 * @param source where it was read, for messages
 */
public record Manifest(String source, JsonNode root) {
    public static final String KIND = "FlinkDeployment";
    public static final String API_VERSION = "flink.apache.org/v1beta1";
    public static final String MAIN_CONTAINER = "flink-main-container";
    public static final List<String> ROLES = List.of("jobManager", "taskManager");

    /** Whether an object is a FlinkDeployment or stands in for one, as a misspelt kind does. */
    public static boolean isDeployment(JsonNode object) {
        String kind = object.path("kind").asText();
        return kind.equals(KIND)
                || (object.path("apiVersion").asText().equals(API_VERSION) && !kind.equals("FlinkStateSnapshot"));
    }

    public String name() {
        return text("/metadata/name");
    }

    /** Empty if the manifest names none. */
    public String namespace() {
        return text("/metadata/namespace");
    }

    /** The scalar at a JSON pointer; empty if there is none. */
    public String text(String pointer) {
        return root.at(pointer).asText("");
    }

    /** Empty if a first deployment starts with no state. */
    public String savepoint() {
        return text("/spec/job/initialSavepointPath");
    }

    /** Empty if there is none. When it changes to any other value, the operator goes back to {@link #savepoint}. */
    public String redeployNonce() {
        return text("/spec/job/savepointRedeployNonce");
    }

    public boolean isSuspended() {
        return text("/spec/job/state").equals("suspended");
    }

    /** Whether an upgrade drops the state, as it does by default. */
    public boolean isStateless() {
        return List.of("", "stateless").contains(text("/spec/job/upgradeMode"));
    }

    public List<String> arguments() {
        return root.at("/spec/job/args").valueStream().map(JsonNode::asText).toList();
    }

    /** Whether both name the same object. A manifest with no namespace may be applied to any. */
    public boolean isSameObject(Manifest other) {
        return name().equals(other.name())
                && (namespace().isEmpty()
                        || other.namespace().isEmpty()
                        || namespace().equals(other.namespace()));
    }

    /** {@code spec.flinkConfiguration}, with nested keys joined by dots. */
    public Map<String, String> settings() {
        Map<String, String> flat = new TreeMap<>();
        flatten("", root.at("/spec/flinkConfiguration"), flat);
        return flat;
    }

    private static void flatten(String prefix, JsonNode node, Map<String, String> flat) {
        node.forEachEntry((key, value) -> {
            if (value.isObject()) {
                flatten(prefix + key + ".", value, flat);
            } else if (!value.isNull()) {
                flat.put(prefix + key, value.isArray() ? value.toString() : value.asText());
            }
        });
    }
}
