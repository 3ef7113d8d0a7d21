package dev.sash.flink.options;

import static dev.sash.flink.options.InputOptions.EVENTS;
import static dev.sash.flink.options.InputOptions.LEFT;
import static dev.sash.flink.options.InputOptions.RIGHT;
import static java.util.Objects.requireNonNullElse;

import dev.sash.core.record.Input;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.text.Durations;
import dev.sash.core.value.Labels;
import dev.sash.core.value.Times;
import dev.sash.flink.spec.Approach;
import dev.sash.io.connector.InputSpec;
import dev.sash.io.schema.FieldSpec;
import dev.sash.io.schema.FieldSpec.Role;
import dev.sash.io.schema.FormatSpec.KeyFormat;
import dev.sash.io.schema.FormatSpec.KeyType;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Spells the values that stored state depends on, defaults included, for the options that are declared fixed. */
final class Fixed {
    private final Map<String, String> values = new TreeMap<>();
    private final Pipeline pipeline;
    private final Approach approach;

    private Fixed(Pipeline pipeline, Approach approach) {
        this.pipeline = pipeline;
        this.approach = approach;
    }

    static Map<String, String> of(Approach approach, QuerySpec query, boolean processingTime, List<InputSpec> inputs) {
        Fixed fixed = new Fixed(query.pipeline(), approach);
        fixed.put(JobOptions.PIPELINE, query.pipeline().label());
        fixed.put(JobOptions.APPROACH, approach.label());
        fixed.put(JobOptions.EMIT, Labels.of(query.emit()));
        fixed.put(JobOptions.TIME, processingTime ? "processing" : "event");
        for (InputSpec input : inputs) {
            InputOptions options = InputOptions.of(input.input());
            fixed.put(options.location, input.connector().kind());
            fixed.put(options.key, String.join(",", input.fields().key()));
            fixed.putKeySpelling(options, input);
            if (!processingTime || input.input() == Input.RULES) {
                fixed.put(options.time, input.fields().field(Role.TIME));
            }
            if (input.input() == Input.EVENTS && query instanceof WindowSpec windows) {
                fixed.putWindows(windows, input);
            }
        }
        if (query instanceof JoinSpec join) {
            fixed.putJoin(join);
        }
        return fixed.values;
    }

    private void putKeySpelling(InputOptions options, InputSpec input) {
        FieldSpec fields = input.fields();
        boolean storesKafkaKey = fields.key().stream().anyMatch(FieldSpec::isOfKafkaKey)
                || FieldSpec.isOfKafkaKey(fields.field(Role.ID));
        KeyFormat format = storesKafkaKey ? input.format().keyFormat() : null;
        put(options.keyFormat, Labels.of(requireNonNullElse(format, KeyFormat.TEXT)));
        put(options.keyType, Labels.of(requireNonNullElse(input.format().keyType(), KeyType.TEXT)));
    }

    private void putWindows(WindowSpec windows, InputSpec events) {
        put(JobOptions.WINDOW, windows.window());
        put(JobOptions.SLIDE, windows.slide());
        put(JobOptions.OFFSET, QuerySpecs.spellOffset(windows.offset(), windows.calendar()));
        put(JobOptions.AGGREGATES, windows.needsAmounts() ? "with amounts" : "count alone");
        put(EVENTS.role(Role.ID), events.fields().named().getOrDefault(Role.ID, "(none)"));
        if (windows.needsAmounts()) {
            put(EVENTS.role(Role.AMOUNT), events.fields().field(Role.AMOUNT));
        }
    }

    private void putJoin(JoinSpec join) {
        put(JobOptions.JOIN_MODE, Labels.of(join.mode()));
        if (join instanceof JoinSpec.Interval interval) {
            put(JobOptions.LOWER, interval.lower());
            put(JobOptions.UPPER, interval.upper());
        } else if (join instanceof JoinSpec.Window window) {
            put(JobOptions.WINDOW, window.length());
            put(JobOptions.OFFSET, QuerySpecs.spellOffset(window.offset(), window.calendar()));
        } else if (join instanceof JoinSpec.Ttl ttl) {
            putMemory(LEFT, ttl.left());
            putMemory(RIGHT, ttl.right());
        }
    }

    private void putMemory(InputOptions side, JoinSpec.Memory memory) {
        put(side.ttl, memory.ttl());
        put(side.refresh, memory.refreshedByMatch() ? "match" : "write");
    }

    private void put(Option<Long> option, long millis) {
        put(option, millis == Times.FOREVER ? "never" : Durations.format(millis));
    }

    private void put(Option<?> option, String value) {
        if (option.pipelines().contains(pipeline) && option.restore().fixes(pipeline, approach)) {
            values.put(option.name(), value);
        }
    }
}
