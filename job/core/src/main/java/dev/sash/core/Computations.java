package dev.sash.core;

import dev.sash.core.compute.Computation;
import dev.sash.core.compute.ResultCollector;
import dev.sash.core.join.IntervalJoin;
import dev.sash.core.join.TtlJoin;
import dev.sash.core.join.WindowJoin;
import dev.sash.core.record.Input;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.state.Storage;
import dev.sash.core.window.SlidingPolicy;
import dev.sash.core.window.WindowPolicy;
import dev.sash.core.window.Windows;
import java.util.function.ToLongFunction;

/** Picks the computation for a query. */
public final class Computations {
    private Computations() {}

    /** Opens it on what the storage holds. An input's records before its {@code completeSince} may have been left unread. */
    public static Computation open(
            QuerySpec query,
            ClockSpec clock,
            ToLongFunction<Input> completeSince,
            Storage storage,
            ResultCollector collector) {
        return switch (query) {
            case WindowSpec spec ->
                new Windows(
                        spec, policyOf(spec), clock, () -> completeSince.applyAsLong(Input.EVENTS), storage, collector);
            case JoinSpec.Interval spec -> new IntervalJoin(spec, clock.grace(), completeSince, storage, collector);
            case JoinSpec.Window spec -> new WindowJoin(spec, completeSince, storage, collector);
            case JoinSpec.Ttl spec -> new TtlJoin(spec, completeSince, storage, collector);
        };
    }

    private static WindowPolicy policyOf(WindowSpec spec) {
        return switch (spec.pipeline()) {
            case ROLLING -> WindowPolicy.TRAILING;
            case SLIDING -> new SlidingPolicy(spec.edges());
            default -> throw new IllegalArgumentException("not a window: " + spec.pipeline());
        };
    }
}
