package dev.sash.core;

import dev.sash.core.compute.Computation;
import dev.sash.core.compute.ResultCollector;
import dev.sash.core.join.IntervalJoin;
import dev.sash.core.join.TtlJoin;
import dev.sash.core.join.WindowJoin;
import dev.sash.core.record.Input;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.state.Storage;
import dev.sash.core.window.Rolling;
import dev.sash.core.window.Sliding;
import java.util.function.LongSupplier;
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
        if (query instanceof WindowSpec windows) {
            LongSupplier eventsSince = () -> completeSince.applyAsLong(Input.EVENTS);
            return windows.pipeline() == Pipeline.ROLLING
                    ? new Rolling(windows, clock, eventsSince, storage, collector)
                    : new Sliding(windows, clock, eventsSince, storage, collector);
        }
        if (query instanceof JoinSpec.Interval interval) {
            return new IntervalJoin(interval, clock.grace(), completeSince, storage, collector);
        }
        if (query instanceof JoinSpec.Window window) {
            return new WindowJoin(window, completeSince, storage, collector);
        }
        return new TtlJoin((JoinSpec.Ttl) query, completeSince, storage, collector);
    }
}
