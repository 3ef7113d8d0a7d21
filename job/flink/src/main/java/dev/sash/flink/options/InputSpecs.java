package dev.sash.flink.options;

import dev.sash.core.record.Input;
import dev.sash.core.spec.Pipeline;
import dev.sash.io.connector.InputConnector;
import dev.sash.io.connector.InputSpec;
import dev.sash.io.format.Formats;
import dev.sash.io.schema.FieldSpec;
import dev.sash.io.schema.FieldSpec.Role;
import dev.sash.io.schema.FormatSpec;
import dev.sash.io.schema.FormatSpec.KeyFormat;
import dev.sash.io.schema.Framing;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the inputs of a pipeline. */
final class InputSpecs {
    private final ParsedOptions given;
    private final ZoneId zone;

    InputSpecs(ParsedOptions given, ZoneId zone) {
        this.given = given;
        this.zone = zone;
    }

    List<InputSpec> read(Pipeline pipeline) {
        List<InputSpec> inputs = new ArrayList<>();
        for (InputOptions options : InputOptions.ALL) {
            if (!options.location.pipelines.contains(pipeline)) {
                continue;
            }
            if (options.input == Input.RULES && !given.has(options.location)) {
                options.all.stream()
                        .filter(given::has)
                        .forEach(option -> given.refuse(option + " needs " + options.location));
            } else {
                given.required(options.location, "--pipeline " + pipeline.label())
                        .ifPresent(location -> inputs.add(read(options, location)));
            }
        }
        return List.copyOf(inputs);
    }

    private InputSpec read(InputOptions options, InputConnector location) {
        long idleAfter = given.get(JobOptions.IDLE_AFTER)
                .orElse(
                        location.framing() == Framing.LINES
                                ? JobOptions.IDLE_SOCKET_MILLIS
                                : JobOptions.IDLE_TOPIC_MILLIS);
        FieldSpec fields = fields(options);
        return new InputSpec(options.input, location, format(options, location, fields), fields, idleAfter);
    }

    private FormatSpec format(InputOptions options, InputConnector location, FieldSpec fields) {
        String name = given.get(options.format).orElse(null);
        boolean streamDefault = !given.has(options.format) && location.framing().isStream();
        String known = streamDefault ? location.framing().defaultFormat() : name;
        if (known != null && !Formats.named(known).hasColumns()) {
            Stream.of(options.columns, options.delimiter, options.nullWords)
                    .filter(given::has)
                    .forEach(option -> given.refuse(option + " is for CSV, so it needs " + options.format + " csv"));
        }
        return new FormatSpec(
                name,
                given.get(options.columns).orElse(List.of()),
                given.get(options.delimiter).orElse(null),
                given.get(options.decimal).orElse(null),
                given.orDefault(options.charset),
                given.get(options.timeFormat).orElse(null),
                zone,
                given.get(options.unit).orElse(0L),
                given.orDefault(options.nullWords),
                keyFormat(options, location, fields),
                given.get(options.keyType).orElse(null));
    }

    /** Only JSON keys have fields, so naming one settles the format. */
    private @Nullable KeyFormat keyFormat(InputOptions options, InputConnector location, FieldSpec fields) {
        KeyFormat format = given.get(options.keyFormat).orElse(null);
        if (location.framing() != Framing.MESSAGES) {
            given.unused("on " + location + ", which is no Kafka topic", options.keyFormat);
            return null;
        }
        if (options.input != Input.RULES && fields.names().noneMatch(FieldSpec::isOfKafkaKey)) {
            given.unused("unless an option names the field @key", options.keyFormat);
            return null;
        }
        Optional<String> within =
                fields.names().filter(FieldSpec::isWithinKafkaKey).findFirst();
        if (within.isPresent() && format != null && format != KeyFormat.JSON) {
            given.refuse("The field " + within.get() + " needs " + options.keyFormat + " json");
        }
        return within.isPresent() ? KeyFormat.JSON : format;
    }

    private FieldSpec fields(InputOptions options) {
        Map<Role, String> named = new EnumMap<>(Role.class);
        options.roles.forEach((role, option) -> given.get(option).ifPresent(field -> named.put(role, field)));
        return new FieldSpec(
                given.orDefault(options.key),
                named,
                given.get(options.keep).orElse(List.of()),
                given.get(options.where).orElse(FieldSpec.DEFAULTS.where()),
                given.get(options.ignore).orElse(List.of()));
    }
}
