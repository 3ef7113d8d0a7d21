package dev.sash.core;

import dev.sash.core.compute.Computation;
import dev.sash.core.compute.Outlet;
import dev.sash.core.item.Input;
import dev.sash.core.join.IntervalJoin;
import dev.sash.core.join.TtlJoin;
import dev.sash.core.join.WindowJoin;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.Question;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.store.Storage;
import dev.sash.core.window.Rolling;
import dev.sash.core.window.Sliding;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;

/** Picks the computation that answers a question. */
public final class Computations {
    private Computations() {}

    /** Opens it on what the storage holds. An input's records before its {@code completeSince} may have been left unread. */
    public static Computation open(
            Question question, ClockSpec clock, ToLongFunction<Input> completeSince, Storage storage, Outlet outlet) {
        if (question instanceof WindowSpec windows) {
            LongSupplier eventsSince = () -> completeSince.applyAsLong(Input.EVENTS);
            return windows.pipeline() == Pipeline.ROLLING
                    ? new Rolling(windows, clock, eventsSince, storage, outlet)
                    : new Sliding(windows, clock, eventsSince, storage, outlet);
        }
        if (question instanceof JoinSpec.Interval interval) {
            return new IntervalJoin(interval, clock.grace(), completeSince, storage, outlet);
        }
        if (question instanceof JoinSpec.Window window) {
            return new WindowJoin(window, completeSince, storage, outlet);
        }
        return new TtlJoin((JoinSpec.Ttl) question, completeSince, storage, outlet);
    }
}
