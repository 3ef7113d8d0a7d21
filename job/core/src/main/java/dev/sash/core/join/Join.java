package dev.sash.core.join;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.compute.Computation;
import dev.sash.core.compute.ResultCollector;
import dev.sash.core.record.Input;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.record.Keyed;
import dev.sash.core.row.JoinRow;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.state.KeyState;
import dev.sash.core.state.Store;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** What the joins share: which records they take, and which rows a mode writes. */
abstract sealed class Join extends Computation permits IntervalJoin, WindowJoin, TtlJoin {
    final JoinMode mode;
    private final ToLongFunction<Input> completeSince;

    Join(JoinMode mode, ToLongFunction<Input> completeSince, Store store, ResultCollector collector) {
        super(store, collector);
        this.completeSince = completeSince;
        this.mode = mode;
    }

    /** Why a late record of that time cannot be used, or null if it can. */
    abstract @Nullable String whyTooLate(long time);

    /** Stores the record, writes the rows that need not wait, and returns the time of the timer that it needs. */
    abstract long add(KeyState state, Side side, JoinRecord record, boolean late);

    JoinRow unmatched(Side side, JoinRecord record, boolean late) {
        return side.unmatched(record.key(), record.json(), false, late);
    }

    @Override
    public final void accept(Keyed keyed) {
        JoinRecord record = (JoinRecord) keyed;
        Side side = Side.of(record);
        boolean late = record.time() <= clock();
        String why = late ? whyTooLate(record.time()) : null;
        if (why != null) {
            rejectLate(record, why);
        } else if (!record.key().isEmpty()) {
            if (late) {
                fireTimersOf(record.key());
            }
            KeyState state = store.acquire(record.key());
            store.release(state, add(state, side, record, late));
        } else if (writesUnmatched(side)) {
            collector.write(unmatched(side, record, late));
        }
    }

    /** Pairs a record with the other side's in a range of time, if the mode writes pairs. */
    final void writePairs(
            KeyState state, String key, Side side, Utf8 json, boolean late, PreciseTime from, PreciseTime to) {
        if (mode.writesPairs()) {
            side.other()
                    .forEach(
                            state,
                            from,
                            to,
                            (time, nanos, partner, partnerLate) ->
                                    collector.write(side.pair(key, json, partner, late || partnerLate)));
        }
    }

    /** The side's records before this time may have been left unread. */
    final long completeSince(Side side) {
        return completeSince.applyAsLong(side.input());
    }

    final boolean writesUnmatched(Side side) {
        return mode.writesUnmatched(side == Side.LEFT);
    }
}
