package dev.sash.flink.options;

import dev.sash.core.record.Input;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.io.connector.InputSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Spells the values that a job's stored state depends on. {@link Option#storedAs} reads the job from here. */
record FixedOptions(ParsedOptions given, QuerySpec query, List<InputSpec> inputs) {
    /** By name, defaults included. Snapshots hold this map and the default name digests it, so no spelling may change. */
    Map<String, String> spellings() {
        List<Option<?>> options = new ArrayList<>(JobOptions.ALL);
        inputs.forEach(input -> options.addAll(InputOptions.of(input.input()).all));
        Map<String, String> spellings = new TreeMap<>();
        for (Option<?> option : options) {
            if (option.pipelines.contains(query.pipeline())
                    && option.restore.fixes(query.pipeline(), given.orDefault(JobOptions.APPROACH))) {
                spellings.computeIfAbsent(option.name, name -> option.stored(this));
            }
        }
        return spellings;
    }

    InputSpec input(Input input) {
        return inputs.stream().filter(spec -> spec.input() == input).findFirst().orElseThrow();
    }

    boolean needsAmounts() {
        return query instanceof WindowSpec windows && windows.needsAmounts();
    }
}
