package dev.sash.flink.restore;

import dev.sash.core.spec.UsageException;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.text.Durations;
import dev.sash.flink.options.Options;
import dev.sash.flink.spec.JobSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.flink.configuration.ReadableConfig;
import org.jspecify.annotations.Nullable;

/** Refuses to restore a snapshot under options that would make its state mean something else. */
public final class RestoreGuard {
    static final String ADVICE = "The snapshot is untouched. Go back to the old options, or start without it.";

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
                differences.add(changed(name, old, value));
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
            throw new UsageException(String.join("\n", problems) + "\n" + ADVICE);
        }
    }

    /**
     * Checks the snapshot that the job will restore, if any. This runs before the job is submitted, because with
     * another pipeline or approach Flink would fail first, and name only an operator's hash.
     */
    public static void check(ReadableConfig configuration, JobSpec spec) {
        Snapshot.toRestore(configuration)
                .flatMap(Snapshot::fixedOptions)
                .ifPresent(stored -> require(stored, spec.fixedOptions()));
    }

    static String changed(String option, Object before, Object now) {
        return "%s cannot change across a restore: it was '%s' and is now '%s'.".formatted(option, before, now);
    }
}
