package dev.sash.core.join;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.compute.Outlet;
import dev.sash.core.item.JoinRecord;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.store.Slot;
import dev.sash.core.store.Storage;
import dev.sash.core.store.Store;
import dev.sash.core.value.Times;
import org.jspecify.annotations.Nullable;

/** Takes records in time order, left before right, and joins each with what the other side remembers. */
public final class TtlJoin extends Join {
    private final JoinSpec.Ttl spec;
    private final boolean changelog;

    /** If not, the two times alone decide a pair, and no record has to wait for its turn. */
    private final boolean orderMatters;

    public TtlJoin(JoinSpec.Ttl spec, Storage storage, Outlet outlet) {
        super(spec.mode(), new Store(storage, Meetings::readFrom), outlet);
        this.spec = spec;
        this.changelog = spec.emit() == Emit.CHANGELOG;
        this.orderMatters = mode != JoinMode.INNER
                || spec.left().refreshedByMatch()
                || spec.right().refreshedByMatch();
    }

    @Override
    @Nullable
    String whyTooLate(long time) {
        return clock() > Times.LATEST ? "nothing is remembered any more" : null;
    }

    @Override
    long take(Slot slot, Side side, JoinRecord record, boolean late) {
        if (!orderMatters) {
            return pairAtOnce(slot, side, record, late);
        }
        if (!late) {
            side.add(slot, record.time(), record.json(), false);
            return firstDue(slot, side, record.time());
        }
        forget(slot, Side.LEFT, clock());
        forget(slot, Side.RIGHT, clock());
        side.add(slot, clock(), record.json(), true);
        meet(slot, side, record.json(), true, clock(), clock());
        return clock() + 1;
    }

    private long pairAtOnce(Slot slot, Side side, JoinRecord record, boolean late) {
        long time = late ? clock() : record.time();
        long ttl = memory(side).ttl();
        writePairs(
                slot,
                record.key(),
                side,
                record.json(),
                late,
                time - memory(side.other()).ttl() + 1,
                time + ttl - 1);
        side.add(slot, time, record.json(), late);
        return expiry(time, ttl);
    }

    /** A record with nobody to meet sleeps through its turn. Whoever comes ahead of it has the slot rung for it. */
    private long firstDue(Slot slot, Side side, long time) {
        if (slot.first(side.other().lane()) < Times.END || (changelog && writesUnmatched(side))) {
            return time;
        }
        long ttl = memory(side).ttl();
        return writesAtExpiry(side) ? time + ttl : expiry(time, ttl);
    }

    @Override
    protected long ring(Slot slot, long now) {
        forget(slot, Side.LEFT, now);
        forget(slot, Side.RIGHT, now);
        if (!orderMatters) {
            return Math.min(nextExpiry(slot, Side.LEFT), nextExpiry(slot, Side.RIGHT));
        }
        Side.LEFT.forEach(slot, now, now, (time, json, late) -> meet(slot, Side.LEFT, json, false, now, now - 1));
        Side.RIGHT.forEach(slot, now, now, (time, json, late) -> meet(slot, Side.RIGHT, json, false, now, now));
        if (slot.note() != null && Math.min(slot.first(Side.LEFT.lane()), slot.first(Side.RIGHT.lane())) > now) {
            slot.setNote(null);
        }
        return Math.min(nextDue(slot, Side.LEFT, now), nextDue(slot, Side.RIGHT, now));
    }

    /** Joins a newcomer with the other side's records up to {@code takenUpTo}; later ones wait their turn. */
    private void meet(Slot slot, Side side, Utf8 json, boolean late, long now, long takenUpTo) {
        Side other = side.other();
        if (slot.first(other.lane()) > takenUpTo) {
            if (changelog && writesUnmatched(side)) {
                outlet.write(side.row(slot.key(), json, null, late));
            }
            return;
        }
        Meetings meetings = Meetings.of(slot);
        if (changelog && writesUnmatched(other)) {
            other.forEach(
                    slot,
                    meetings.matchedUpTo() + 1,
                    takenUpTo,
                    (time, lone, loneLate) -> outlet.write(other.row(slot.key(), lone, null, 0, 0, true, loneLate)));
        }
        writePairs(slot, slot.key(), side, json, late, Times.START, takenUpTo);
        slot.setNote(meetings.with(other, now));
    }

    /** Drops the records whose TTL has run out, and writes those that never matched. */
    private void forget(Slot slot, Side side, long now) {
        long lastForgotten = now - memory(side).ttl();
        if (oldestTouch(slot, side) <= lastForgotten) {
            if (writesAtExpiry(side)) {
                side.forEach(
                        slot,
                        Meetings.of(slot).matchedUpTo() + 1,
                        lastForgotten,
                        (time, json, late) -> outlet.write(side.row(slot.key(), json, null, late)));
            }
            slot.dropBefore(side.lane(), lastForgotten + 1);
        }
    }

    private long nextDue(Slot slot, Side side, long now) {
        long ttl = memory(side).ttl();
        long due = Math.min(slot.firstAtOrAfter(side.lane(), now + 1), nextExpiry(slot, side));
        return writesAtExpiry(side)
                ? Math.min(
                        due, slot.firstAtOrAfter(side.lane(), Meetings.of(slot).matchedUpTo() + 1) + ttl)
                : due;
    }

    private long nextExpiry(Slot slot, Side side) {
        return expiry(oldestTouch(slot, side), memory(side).ttl());
    }

    /** From when the TTL of the side's oldest record counts. */
    private long oldestTouch(Slot slot, Side side) {
        long first = slot.first(side.lane());
        return memory(side).refreshedByMatch()
                ? Math.max(first, Meetings.of(slot).lastOf(side))
                : first;
    }

    private boolean writesAtExpiry(Side side) {
        return !changelog && writesUnmatched(side);
    }

    private JoinSpec.Memory memory(Side side) {
        return side == Side.LEFT ? spec.left() : spec.right();
    }
}
