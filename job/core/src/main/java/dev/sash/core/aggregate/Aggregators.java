package dev.sash.core.aggregate;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The registry of aggregators. */
public final class Aggregators {
    public static final List<Aggregator> ALL = List.of(
            StandardAggregator.SUM,
            StandardAggregator.COUNT,
            StandardAggregator.MIN,
            StandardAggregator.MAX,
            StandardAggregator.AVG);

    private Aggregators() {}

    /** Ignores case. */
    public static @Nullable Aggregator labelled(String label) {
        return ALL.stream()
                .filter(one -> one.label().equalsIgnoreCase(label))
                .findAny()
                .orElse(null);
    }

    public static List<String> labels() {
        return ALL.stream().map(Aggregator::label).toList();
    }
}
