package dev.sash.cli.check;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sash.cli.cluster.Manifest;
import dev.sash.flink.options.Spelling;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.kubernetes.operator.api.FlinkDeployment;

/**
 * Compares a manifest's keys and values with the operator's API types. Deserializing would not do:
 * those types skip a key that they do not know, and stop at the first bad value.
 */
final class Shape {
    /** What is checked elsewhere, written by the cluster, or newer than the API types. */
    private static final Set<String> OPEN = Set.of(
            "status",
            "metadata.managedFields",
            "spec.flinkVersion",
            "spec.flinkConfiguration",
            "spec.job.autoscalerResetNonce");

    private final Findings findings;

    private Shape(Findings findings) {
        this.findings = findings;
    }

    static void check(Manifest manifest, Findings findings) {
        new Shape(findings).value("", manifest.root(), Manifests.JSON.constructType(FlinkDeployment.class));
    }

    private void value(String path, JsonNode node, JavaType type) {
        if (node.isNull()) {
            return;
        }
        Class<?> raw = type.getRawClass();
        if (raw == String.class) {
            expect(node.isTextual(), path, node.isValueNode() ? "text: put it in quotes" : "text");
        } else if (raw == Quantity.class || raw == IntOrString.class) {
            expect(node.isTextual() || node.isNumber(), path, "a number or text");
        } else if (raw == Boolean.class) {
            expect(node.isBoolean(), path, "true or false, without quotes");
        } else if (raw == Double.class) {
            expect(node.isNumber(), path, "a number, without quotes");
        } else if (raw == int.class || raw == Integer.class || raw == Long.class) {
            expect(node.isIntegralNumber(), path, "a whole number, without quotes");
        } else if (type.isEnumType()) {
            List<String> choices = Arrays.stream(raw.getEnumConstants())
                    .map(choice -> Manifests.JSON.convertValue(choice, String.class))
                    .toList();
            expect(choices.contains(node.asText()), path, "one of " + String.join(", ", choices));
        } else if (type.isArrayType() || type.isCollectionLikeType()) {
            if (expect(node.isArray(), path, "a list")) {
                for (int i = 0; i < node.size(); i++) {
                    value(path + "[" + i + "]", node.get(i), type.getContentType());
                }
            }
        } else if (expect(node.isObject(), path, "a map")) {
            entries(path.isEmpty() ? "" : path + ".", node, type);
        }
    }

    private void entries(String prefix, JsonNode node, JavaType type) {
        if (type.isMapLikeType()) {
            node.forEachEntry((key, child) -> value(prefix + key, child, type.getContentType()));
            return;
        }
        Map<String, JavaType> fields = fields(type);
        node.forEachEntry((key, child) -> {
            String path = prefix + key;
            if (OPEN.contains(path)) {
                return;
            }
            JavaType field = fields.get(key);
            if (field != null) {
                value(path, child, field);
            } else {
                findings.problem(path + " is not a field of a FlinkDeployment."
                        + Spelling.nearest(key, fields.keySet())
                                .map(Spelling::didYouMean)
                                .orElse(""));
            }
        });
    }

    private static Map<String, JavaType> fields(JavaType type) {
        Map<String, JavaType> fields = new HashMap<>();
        Manifests.JSON
                .getSerializationConfig()
                .introspect(type)
                .findProperties()
                .forEach(property -> fields.put(property.getName(), property.getPrimaryType()));
        return fields;
    }

    private boolean expect(boolean holds, String path, String expected) {
        if (!holds) {
            findings.problem(path + " must be " + expected + ".");
        }
        return holds;
    }
}
