package dev.sash.core.join;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.compute.Outlet;
import dev.sash.core.item.JoinRecord;
import dev.sash.core.row.JoinRow;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.store.Slot;
import dev.sash.core.store.Storage;
import dev.sash.core.store.Store;
import dev.sash.core.value.Times;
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
     * @param verdict when no more of them can come
     * @param retention until when it can be a partner, or decide whether one is unmatched
     */
    private record Bounds(Side side, long lower, long upper, long verdict, long retention) {
        static Bounds of(Side side, long lower, long upper, boolean otherIsJudged) {
            long verdict = Math.max(upper, 0);
            long otherVerdict = Math.max(-lower, 0);
            return new Bounds(side, lower, upper, verdict, Math.max(verdict, otherIsJudged ? upper + otherVerdict : 0));
        }
    }

    public IntervalJoin(JoinSpec.Interval spec, long grace, Storage storage, Outlet outlet) {
        super(spec.mode(), new Store(storage, in -> null), outlet);
        this.grace = grace;
        this.left = Bounds.of(Side.LEFT, spec.lower(), spec.upper(), writesUnmatched(Side.RIGHT));
        this.right = Bounds.of(Side.RIGHT, -spec.upper(), -spec.lower(), writesUnmatched(Side.LEFT));
    }

    @Override
    protected long patience() {
        return grace;
    }

    @Override
    @Nullable
    String whyTooLate(long time) {
        return time <= settled() ? "it is later than --grace allows" : null;
    }

    @Override
    long take(Slot slot, Side side, JoinRecord record, boolean late) {
        Bounds own = side == Side.LEFT ? left : right;
        long time = record.time();
        writePairs(slot, record.key(), side, record.json(), late, time + own.lower, time + own.upper);
        // An anti join asks of a right record only whether it is there.
        side.add(slot, time, mode == JoinMode.ANTI && side == Side.RIGHT ? Utf8.EMPTY : record.json(), late);
        return writesUnmatched(side) ? time + own.verdict : expiry(time, own);
    }

    @Override
    protected long ring(Slot slot, long time) {
        long verdict = Math.min(judge(slot, left, time), judge(slot, right, time));
        return Math.min(verdict, Math.min(expire(slot, left, time), expire(slot, right, time)));
    }

    /** Writes the rows of the records whose verdict is now, and returns when the next one's is. */
    private long judge(Slot slot, Bounds own, long now) {
        if (!writesUnmatched(own.side)) {
            return Times.END;
        }
        long time = now - own.verdict;
        if (mode == JoinMode.ASOF) {
            own.side.forEach(
                    slot, time, time, (at, json, late) -> outlet.write(withLatestPartner(slot, at, json, late)));
        } else if (!own.side.other().hasAny(slot, time + own.lower, time + own.upper)) {
            own.side.forEach(
                    slot, time, time, (at, json, late) -> outlet.write(own.side.row(slot.key(), json, null, late)));
        }
        return slot.firstAtOrAfter(own.side.lane(), time + 1) + own.verdict;
    }

    /** Of partners with the same time, the latest is the last to have arrived. */
    private JoinRow withLatestPartner(Slot slot, long time, Utf8 json, boolean late) {
        JoinRow[] row = {Side.LEFT.row(slot.key(), json, null, late)};
        long latest = slot.lastAtOrBefore(Side.RIGHT.lane(), time + left.upper);
        Side.RIGHT.forEach(
                slot,
                Math.max(latest, time + left.lower),
                latest,
                (at, partner, partnerLate) -> row[0] = Side.LEFT.row(slot.key(), json, partner, late || partnerLate));
        return row[0];
    }

    private long expire(Slot slot, Bounds own, long now) {
        long first = slot.first(own.side.lane());
        // A lone record goes with the ring that judged it; a busy key's records go in groups.
        if (expiry(first, own) <= now || !own.side.hasAny(slot, now - own.retention + 1, Times.LATEST)) {
            slot.dropBefore(own.side.lane(), now - own.retention + 1);
        }
        return expiry(slot.first(own.side.lane()), own);
    }

    /** Slots ring a grace behind the clock, so records are held that much longer, and may go in larger groups. */
    private long expiry(long time, Bounds own) {
        return time >= Times.END ? Times.END : expiry(time - grace, own.retention + grace);
    }
}
