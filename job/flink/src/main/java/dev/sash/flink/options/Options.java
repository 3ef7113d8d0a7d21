package dev.sash.flink.options;

import dev.sash.core.spec.UsageException;
import dev.sash.core.text.Durations;
import dev.sash.flink.spec.JobSpec;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns a job's arguments into its {@link JobSpec}. It touches no file and no network. */
public final class Options {
    private static final List<Option<?>> DECLARATIONS = Stream.concat(
                    JobOptions.ALL.stream(), InputOptions.ALL.stream().flatMap(input -> input.all.stream()))
            .sorted(Comparator.comparing((Option<?> option) -> option.section == Section.EVERY_INPUT)
                    .thenComparing(option -> option.section))
            .toList();

    private Options() {}

    /** Every option by its real name, in the order in which problems are listed. */
    public static List<Option<?>> declarations() {
        return DECLARATIONS;
    }

    /** The default of the option with that name, as its declaration spells it. */
    public static String defaultOf(String name) {
        return DECLARATIONS.stream()
                .filter(option -> option.name.equals(name))
                .map(option -> option.byDefault)
                .findFirst()
                .orElse("");
    }

    /** Throws a {@link UsageException} with every problem, one on each line. */
    public static JobSpec parse(String... args) {
        return read(Arguments.parse(), Arguments.parse(args)).spec();
    }

    /**
     * Reads a job from a deployment's arguments, if there are any, and the flags that override them.
     *
     * @throws UsageException with every problem, one on each line
     */
    public static Parsed read(Arguments deployed, Arguments flags) {
        ParsedOptions given = new ParsedOptions(Overrides.apply(deployed, flags));
        DECLARATIONS.forEach(given::get); // Also a value that this job would not use must be well-formed.
        Optional<JobSpec> spec =
                given.required(JobOptions.PIPELINE, "A job").map(pipeline -> new JobSpecs(given, pipeline).read());
        if (!given.problems().isEmpty()) {
            throw new UsageException(String.join("\n", given.problems()));
        }
        checkStateTtl(spec.orElseThrow());
        return new Parsed(spec.orElseThrow(), given.notesOn(flags.texts().keySet()));
    }

    /** Refuses a {@code --state-ttl} that does not outlast what the job has to remember. */
    public static void checkStateTtl(JobSpec spec) {
        long needed =
                spec.query().reach() + spec.clock().maxDelay() + spec.clock().grace();
        long ttl = spec.state().ttl();
        if (ttl > 0 && ttl < needed) {
            throw new UsageException(JobOptions.STATE_TTL + " " + Durations.format(ttl)
                    + " is too short: this job needs its records for " + Durations.format(needed)
                    + " (its windows, --max-delay and --grace)");
        }
    }

    /**
     * A job's options, checked.
     *
     * @param notes a line for each flag that has no effect on this job
     */
    public record Parsed(JobSpec spec, List<String> notes) {}
}
