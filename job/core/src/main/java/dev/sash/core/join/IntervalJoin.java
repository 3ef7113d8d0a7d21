package dev.sash.core.join;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.compute.ResultCollector;
import dev.sash.core.record.Input;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.state.KeyState;
import dev.sash.core.state.Series;
import dev.sash.core.state.Storage;
import dev.sash.core.state.Store;
import dev.sash.core.value.Times;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Pairs records as they arrive. Whether one is unmatched is looked up once no partner can come,
 * not even a late one within the grace, so no record is ever both matched and unmatched.
 */
public final class IntervalJoin extends Join {
    private final long grace;
    private final Bounds left;
    private final Bounds right;

    /**
     * A side's times, counted from one of its records.
     *
     * @param lower with {@code upper}, where its partners lie
     * @param deadline when no more of them can come
     * @param retention until when it can be a partner, or decide whether one is unmatched
     */
    private record Bounds(Side side, long lower, long upper, long deadline, long retention) {
        static Bounds of(Side side, long lower, long upper, boolean otherHasDeadlines) {
            long deadline = Math.max(upper, 0);
            long otherDeadline = Math.max(-lower, 0);
            return new Bounds(
                    side, lower, upper, deadline, Math.max(deadline, otherHasDeadlines ? upper + otherDeadline : 0));
        }
    }

    public IntervalJoin(
            JoinSpec.Interval spec,
            long grace,
            ToLongFunction<Input> completeSince,
            Storage storage,
            ResultCollector collector) {
        super(spec.mode(), completeSince, new Store(storage, in -> null, List.of()), collector);
        this.grace = grace;
        this.left = Bounds.of(Side.LEFT, spec.lower(), spec.upper(), writesUnmatched(Side.RIGHT));
        this.right = Bounds.of(Side.RIGHT, -spec.upper(), -spec.lower(), writesUnmatched(Side.LEFT));
    }

    @Override
    protected long timerDelay() {
        return grace;
    }

    @Override
    @Nullable
    String whyTooLate(long time) {
        return time <= timerWatermark() ? "it is later than --grace allows" : null;
    }

    @Override
    long add(KeyState state, Side side, JoinRecord record, boolean late) {
        Bounds own = side == Side.LEFT ? left : right;
        long time = record.time();
        PreciseTime precise = new PreciseTime(time, record.nanos());
        writePairs(
                state,
                record.key(),
                side,
                record.json(),
                late,
                precise.plusMillis(own.lower),
                precise.plusMillis(own.upper));
        // An anti join asks of a right record only whether it is there.
        side.add(
                state,
                time,
                record.nanos(),
                mode == JoinMode.ANTI && side == Side.RIGHT ? Utf8.EMPTY : record.json(),
                late);
        return writesUnmatched(side) ? time + own.deadline : expiry(time, own);
    }

    @Override
    public long onTimer(KeyState state, long time) {
        long deadline = Math.min(onDeadline(state, left, time), onDeadline(state, right, time));
        return Math.min(deadline, Math.min(expire(state, left, time), expire(state, right, time)));
    }

    /** Writes the rows of the records whose deadline is now, and returns when the next one's is. */
    private long onDeadline(KeyState state, Bounds own, long now) {
        if (!writesUnmatched(own.side)) {
            return Store.NO_TIMER;
        }
        long time = now - own.deadline;
        // A partner strictly between the bounds' milliseconds matches whatever the nanos are.
        boolean allMatched =
                mode != JoinMode.ASOF && own.side.other().hasAny(state, time + own.lower + 1, time + own.upper - 1);
        if (!allMatched && own.side.hasAny(state, time, time)) {
            writeAtDeadline(state, own, time);
        }
        return state.firstAtOrAfter(own.side.series(), time + 1) + own.deadline;
    }

    private void writeAtDeadline(KeyState state, Bounds own, long time) {
        Side side = own.side;
        LatestPartners partners = new LatestPartners(state, side.other(), time + own.lower, time + own.upper);
        long completeSince = completeSince(side.other());
        side.forEach(state, time, time, (at, nanos, json, late) -> {
            StoredRecord partner = partners.of(nanos);
            if (partner == null) {
                collector.write(side.unmatched(state.key(), json, time + own.lower < completeSince, late));
            } else if (mode == JoinMode.ASOF) {
                boolean partial = partner.millis() < completeSince;
                collector.write(
                        side.row(state.key(), json, partner.json(), 0, 0, false, partial, late || partner.late()));
            }
        });
    }

    private long expire(KeyState state, Bounds own, long now) {
        long first = state.first(own.side.series());
        // A key's only record is dropped by the timer of its deadline; a busy key's records are dropped in groups.
        if (expiry(first, own) <= now || !own.side.hasAny(state, now - own.retention + 1, Times.LATEST)) {
            state.dropBefore(own.side.series(), now - own.retention + 1);
        }
        return expiry(state.first(own.side.series()), own);
    }

    /** Timers fire a grace behind the clock, so records are kept that much longer, and may be dropped in larger groups. */
    private long expiry(long time, Bounds own) {
        return time == Series.NO_NEXT ? Store.NO_TIMER : expiry(time - grace, own.retention + grace);
    }
}
