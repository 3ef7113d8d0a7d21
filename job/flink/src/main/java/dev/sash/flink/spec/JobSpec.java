package dev.sash.flink.spec;

import dev.sash.api.operator.OperatorSpec;
import dev.sash.core.record.Input;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.spec.QuerySpec;
import dev.sash.io.connector.InputSpec;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.connector.KafkaSpec;
import dev.sash.io.connector.OutputConnector;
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
        OutputConnector output,
        OutputConnector rejects,
        KafkaSpec kafka,
        StateSpec state,
        int maxRejects,
        Map<String, String> fixedOptions)
        implements Serializable {

    public Optional<InputSpec> input(Input input) {
        return io().input(input);
    }

    public List<Input> inputKinds() {
        return inputs.stream().map(InputSpec::input).toList();
    }

    public IoSpec io() {
        boolean namedRules = approach == Approach.STATE && inputKinds().contains(Input.RULES);
        return new IoSpec(name, query, clock, inputs, output, rejects, kafka, maxRejects, namedRules);
    }

    public OperatorSpec operator() {
        return new OperatorSpec(query, clock, inputKinds(), state.memoryBytes(), state.ttl());
    }

    public JobSpec withRejects(OutputConnector other) {
        return new JobSpec(name, approach, query, clock, inputs, output, other, kafka, state, maxRejects, fixedOptions);
    }

    public JobSpec withQuery(QuerySpec other) {
        return new JobSpec(
                name, approach, other, clock, inputs, output, rejects, kafka, state, maxRejects, fixedOptions);
    }
}
