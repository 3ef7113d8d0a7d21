package dev.sash.cli.check;

import dev.sash.cli.cluster.Manifest;
import dev.sash.flink.options.Spelling;
import dev.sash.flink.start.FlinkSettings;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.HighAvailabilityOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.configuration.WebOptions;

/** A manifest's {@code flinkConfiguration}, read by Flink's own option declarations. */
final class Settings {
    /** Fewer than for a mere hint, since a near miss fails the check. */
    private static final int MOST_EDITS = 2;

    /** Plugins and the operator have more keys, so an unknown key is a fault only if it is close to one of these. */
    private static final Map<String, ConfigOption<?>> KNOWN = declaredIn(List.of(
            CheckpointingOptions.class,
            CoreOptions.class,
            ExecutionOptions.class,
            HighAvailabilityOptions.class,
            JobManagerOptions.class,
            PipelineOptions.class,
            RestartStrategyOptions.class,
            RestOptions.class,
            StateBackendOptions.class,
            StateRecoveryOptions.class,
            TaskManagerOptions.class,
            WebOptions.class));

    private final Configuration readable = new Configuration();

    /** Reports the entries that Flink would refuse or ignore, and leaves them out. */
    Settings(Manifest manifest, Findings findings) {
        Map<String, String> entries = manifest.settings();
        entries.forEach((key, value) -> {
            fault(key, value)
                    .ifPresentOrElse(
                            fault -> findings.problem("spec.flinkConfiguration: " + key + fault),
                            () -> readable.setString(key, value));
            entries.keySet().stream()
                    .filter(longer -> longer.startsWith(key + "."))
                    .findFirst()
                    .ifPresent(longer -> findings.problem("spec.flinkConfiguration: " + key + " and " + longer
                            + " cannot both be set, since Flink's config.yaml nests keys at their dots."));
        });
    }

    <T> T get(ConfigOption<T> option) {
        return readable.get(option);
    }

    <T> Optional<T> find(ConfigOption<T> option) {
        return readable.getOptional(option);
    }

    boolean isOn(String key) {
        return Boolean.parseBoolean(readable.getString(key, "false"));
    }

    List<String> refusedByTheJob() {
        return FlinkSettings.refusals(readable);
    }

    int maxParallelism() {
        return find(PipelineOptions.MAX_PARALLELISM).filter(max -> max > 0).orElse(FlinkSettings.MAX_PARALLELISM);
    }

    boolean sizesMemoryOf(String role) {
        String prefix = role.toLowerCase(Locale.ROOT) + ".memory.";
        return readable.keySet().stream().anyMatch(key -> key.startsWith(prefix) && key.endsWith(".size"));
    }

    private static Optional<String> fault(String key, String value) {
        ConfigOption<?> option = KNOWN.get(key);
        if (option == null) {
            return Spelling.nearest(key, KNOWN.keySet(), MOST_EDITS)
                    .map(meant -> " is not a Flink setting." + Spelling.didYouMean(meant));
        }
        try {
            Configuration.fromMap(Map.of(key, value)).get(option);
            return Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.of(" cannot be '" + value + "'.");
        }
    }

    private static Map<String, ConfigOption<?>> declaredIn(List<Class<?>> holders) {
        Map<String, ConfigOption<?>> options = new HashMap<>();
        for (Class<?> holder : holders) {
            for (Field field : holder.getFields()) {
                if (Modifier.isStatic(field.getModifiers()) && constant(field) instanceof ConfigOption<?> option) {
                    options.put(option.key(), option);
                    option.fallbackKeys().forEach(older -> options.putIfAbsent(older.getKey(), option));
                }
            }
        }
        return options;
    }

    private static Object constant(Field field) {
        try {
            return field.get(null);
        } catch (IllegalAccessException e) {
            throw new LinkageError(field + " is public", e);
        }
    }
}
