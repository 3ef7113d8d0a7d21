package dev.sash.flink.spec;
import dev.sash.io.connector.KafkaSpec;
import dev.sash.io.connector.InputSpec;

import dev.sash.core.record.Input;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.spec.QuerySpec;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A whole job, with every option checked and every default filled in.
 *
 * @param fixedOptions the options that may not change across a restore, by name (with dashes), each
 *     in one spelling, so that {@code 60s} equals {@code 1min}
 */
public record JobSpec(
        String name,
        Approach approach,
        QuerySpec query,
        ClockSpec clock,
        List<InputSpec> inputs,
        Location output,
        Location rejects,
        KafkaSpec kafka,
        StateSpec state,
        int maxRejects,
        Map<String, String> fixedOptions)
        implements Serializable {

    public Optional<InputSpec> input(Input input) {
        return inputs.stream().filter(spec -> spec.input() == input).findFirst();
    }

    public boolean writesToKafka() {
        return output instanceof Location.Kafka || rejects instanceof Location.Kafka;
    }

    public JobSpec withRejects(Location other) {
        return new JobSpec(name, approach, query, clock, inputs, output, other, kafka, state, maxRejects, fixedOptions);
    }

    public JobSpec withQuery(QuerySpec other) {
        return new JobSpec(
                name, approach, other, clock, inputs, output, rejects, kafka, state, maxRejects, fixedOptions);
    }
}
