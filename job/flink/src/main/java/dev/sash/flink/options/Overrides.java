package dev.sash.flink.options;

import dev.sash.flink.spec.Approach;
import dev.sash.io.schema.FieldSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lays flags over a deployment's arguments, and drops those that only described what the flags replace. */
final class Overrides {
    private final ParsedOptions deployed;
    private final ParsedOptions flags;
    private final Map<String, String> kept;

    private Overrides(Arguments deployed, Arguments flags) {
        this.deployed = new ParsedOptions(deployed);
        this.flags = new ParsedOptions(flags);
        this.kept = new LinkedHashMap<>(deployed.texts());
    }

    static Arguments apply(Arguments deployed, Arguments flags) {
        Overrides overrides = new Overrides(deployed, flags);
        overrides.dropReplaced();
        overrides.kept.putAll(flags.texts());
        List<String> problems = new ArrayList<>(deployed.problems());
        problems.addAll(flags.problems());
        return new Arguments(overrides.kept, problems);
    }

    private void dropReplaced() {
        flags.get(JobOptions.PIPELINE)
                .ifPresent(pipeline -> Options.declarations().stream()
                        .filter(option -> !option.pipelines.contains(pipeline))
                        .forEach(this::drop));
        if (flags.get(JobOptions.APPROACH).orElse(Approach.STATE) != Approach.STATE) {
            drop(JobOptions.STATE_MEMORY, JobOptions.STATE_TTL, JobOptions.GRACE);
        }
        if (flags.has(JobOptions.OUTPUT) && !flags.get(JobOptions.OUTPUT).equals(deployed.get(JobOptions.OUTPUT))) {
            // A trial run must not write to the deployment's rejects, nor use its consumer group and transactional ids.
            drop(JobOptions.REJECTS, JobOptions.NAME);
        }
        for (InputOptions input : InputOptions.ALL) {
            Optional<Class<?>> kind = kind(flags, input);
            if (kind.isPresent() && !kind.equals(kind(deployed, input))) {
                drop(input.format, input.columns, input.delimiter, input.nullWords, input.keyFormat);
                dropKafkaFields(input.key);
                input.roles.values().forEach(this::dropKafkaFields);
            }
        }
    }

    private static Optional<Class<?>> kind(ParsedOptions given, InputOptions input) {
        return given.get(input.location).map(Object::getClass);
    }

    private void dropKafkaFields(Option<?> option) {
        if (Arrays.stream(kept.getOrDefault(option.name, "").split(",", -1))
                .anyMatch(name -> FieldSpec.isOfKafkaKey(name) || name.equals(FieldSpec.KAFKA_TIMESTAMP))) {
            drop(option);
        }
    }

    private void drop(Option<?>... options) {
        for (Option<?> option : options) {
            kept.remove(option.name);
        }
    }
}
