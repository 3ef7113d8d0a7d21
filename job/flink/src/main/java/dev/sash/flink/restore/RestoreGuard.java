package dev.sash.flink.restore;

import dev.sash.core.spec.WindowSpec;
import dev.sash.core.text.Durations;
import dev.sash.flink.options.Options;
import dev.sash.flink.spec.JobSpec;
import dev.sash.flink.spec.UsageException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.runtime.jobmanager.HighAvailabilityMode;
import org.jspecify.annotations.Nullable;

/** Refuses to restore a snapshot under options that would make its state mean something else. */
public final class RestoreGuard {
    private RestoreGuard() {}

    /**
     * One sentence for each fixed option that differs, by name; empty if the state survives. An option that the
     * snapshot lacks is newer than the snapshot, and counts as having had its default.
     */
    public static List<String> problems(Map<String, String> oldFixed, Map<String, String> newFixed) {
        List<String> changed = differences(newFixed, oldFixed::get);
        if (!changed.isEmpty()) {
            return changed; // Which options a job has depends on these, such as its pipeline.
        }
        // Rules that are new have no stored state to disagree with.
        boolean hadRules = oldFixed.containsKey("--rules.key");
        return differences(
                newFixed,
                name -> oldFixed.containsKey(name) || (name.startsWith("--rules.") && !hadRules)
                        ? null
                        : Options.defaultOf(name));
    }

    /** An option whose old value is null is passed over. */
    private static List<String> differences(Map<String, String> newFixed, Function<String, @Nullable String> oldValue) {
        List<String> differences = new ArrayList<>();
        new TreeMap<>(newFixed).forEach((name, value) -> {
            String old = oldValue.apply(name);
            if (old != null && !old.equals(value)) {
                differences.add(
                        "%s cannot change across a restore: it was '%s' and is now '%s'.".formatted(name, old, value));
            }
        });
        return differences;
    }

    /**
     * For {@code sql} and {@code datastream}, whose history is planned before any state is read: why a stored history
     * of that length cannot be restored, if so. Only the user may shorten it.
     */
    public static Optional<String> historyProblem(long stored, WindowSpec windows) {
        if (windows.maxWindowGiven() || stored <= windows.maxWindow()) {
            return Optional.empty();
        }
        String kept = Durations.format(stored);
        return Optional.of("The state has " + kept + " of history, and these options would keep only "
                + Durations.format(windows.maxWindow()) + ". Give --max-window " + kept
                + " to keep it, or a shorter one to drop it.");
    }

    /** Throws a {@link UsageException} that lists the {@link #problems}, if there are any. */
    public static void require(Map<String, String> oldFixed, Map<String, String> newFixed) {
        List<String> problems = problems(oldFixed, newFixed);
        if (!problems.isEmpty()) {
            throw new UsageException(String.join("\n", problems)
                    + "\nThe snapshot is untouched. Go back to the old options, or start without it.");
        }
    }

    /**
     * Checks the snapshot that the configuration restores, if any. This runs before the job is submitted, because with
     * another pipeline or approach Flink would fail first, and name only an operator's hash.
     */
    public static void check(ReadableConfig configuration, JobSpec spec) {
        configuration
                .getOptional(StateRecoveryOptions.SAVEPOINT_PATH)
                .filter(snapshot -> !snapshot.isBlank())
                .flatMap(snapshot -> storedOptions(snapshot, configuration))
                .ifPresent(stored -> require(stored, spec.fixedOptions()));
    }

    private static Optional<Map<String, String>> storedOptions(String snapshot, ReadableConfig configuration) {
        try {
            return SnapshotMetadata.fixedOptions(snapshot);
        } catch (IOException | IllegalArgumentException e) {
            // A new leader runs main() again with the first savepoint's path, which may be gone by now. It restores
            // the latest checkpoint instead, and the source's enumerator checks that.
            if (HighAvailabilityMode.isHighAvailabilityModeActivated(Configuration.fromMap(configuration.toMap()))) {
                return Optional.empty();
            }
            String why = Objects.requireNonNullElse(e.getMessage(), "its _metadata file is cut short");
            throw new UsageException("Cannot read the snapshot " + snapshot + ": " + why, e);
        }
    }
}
