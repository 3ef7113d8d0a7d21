package dev.sash.cli.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sash.cli.cluster.Manifest;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What a path in a job's pods lies on, from the least lasting to the most. */
enum VolumeKind {
    /** The container's own file system. */
    IMAGE,
    /** A volume that ends with the pod, or that cannot be written. */
    POD,
    NODE,
    LASTING;

    private static final List<String> POD_VOLUMES =
            List.of("emptyDir", "ephemeral", "configMap", "secret", "projected", "downwardAPI");

    /** The least lasting disk that a path or URL lies on in the pods of the given roles. */
    static VolumeKind of(String location, Manifest manifest, List<String> roles) {
        if (location.matches("(?is)(?!file:)[a-z][-a-z0-9+.]*:.*")) {
            return LASTING;
        }
        String path = location.replaceFirst("(?i)^file:/*", "/") + "/";
        return roles.stream()
                .map(role -> inPod(path, manifest, role))
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    private static VolumeKind inPod(String path, Manifest manifest, String role) {
        return podSpecs(manifest, role)
                .flatMap(pod -> pod.path("containers").valueStream())
                .filter(container -> container.path("name").asText().equals(Manifest.MAIN_CONTAINER))
                .flatMap(container -> container.path("volumeMounts").valueStream())
                .filter(mount -> path.startsWith(folder(mount)))
                .max(Comparator.comparingInt(mount -> folder(mount).length()))
                .flatMap(mount -> podSpecs(manifest, role)
                        .flatMap(pod -> pod.path("volumes").valueStream())
                        .filter(volume -> volume.path("name").equals(mount.path("name")))
                        .findFirst()
                        .map(volume -> mount.path("readOnly").asBoolean() ? POD : ofVolume(volume)))
                .orElse(IMAGE);
    }

    private static VolumeKind ofVolume(JsonNode volume) {
        // A volume that names no source is an emptyDir.
        if (volume.size() == 1 || POD_VOLUMES.stream().anyMatch(volume::has)) {
            return POD;
        }
        return volume.has("hostPath") ? NODE : LASTING;
    }

    /** A role's own template comes first, since it overrides the common one. */
    private static Stream<JsonNode> podSpecs(Manifest manifest, String role) {
        JsonNode spec = manifest.root().path("spec");
        return Stream.of(spec.path(role), spec).map(owner -> owner.at("/podTemplate/spec"));
    }

    private static String folder(JsonNode mount) {
        String path = mount.path("mountPath").asText();
        return path.endsWith("/") ? path : path + "/";
    }
}
