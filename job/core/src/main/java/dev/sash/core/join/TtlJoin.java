package dev.sash.core.join;

import dev.sash.core.compute.Outlet;
import dev.sash.core.item.Input;
import dev.sash.core.item.JoinRecord;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.store.Slot;
import dev.sash.core.store.Storage;
import dev.sash.core.store.Store;
import dev.sash.core.value.Times;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Takes records in time order, left before right, and joins each with what the other side remembers.
 *
 * <p>A record is stored when it arrives, and taken when the clock reaches it. Before it is taken, every record whose TTL
 * has run out is dropped, so all earlier records that remain are remembered. A late record is taken at once, after the
 * other records of the clock's millisecond.
 */
public final class TtlJoin extends Join {
    private final JoinSpec.Ttl spec;
    private final boolean changelog;

    /** If not, the two times alone decide a pair, and records are joined as they arrive. */
    private final boolean orderMatters;

    public TtlJoin(JoinSpec.Ttl spec, ToLongFunction<Input> completeSince, Storage storage, Outlet outlet) {
        super(spec.mode(), completeSince, new Store(storage, Meetings::readFrom), outlet);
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
            side.add(slot, record.time(), record.nanos(), record.json(), false);
            return firstDue(slot, side, record.time());
        }
        long now = clock();
        forget(slot, PreciseTime.endOf(now));
        List<StoredRecord> taken = recordsAt(slot, now);
        int nanos = taken.isEmpty() ? 0 : taken.get(taken.size() - 1).nanos();
        side.add(slot, now, nanos, record.json(), true);
        boolean hasPartners = slot.first(side.other().lane()) <= now;
        meet(slot, new StoredRecord(side, now, nanos, record.json(), true), hasPartners, PreciseTime.endOf(now));
        return now + 1;
    }

    private long pairAtOnce(Slot slot, Side side, JoinRecord record, boolean late) {
        PreciseTime time = late ? PreciseTime.startOf(clock()) : new PreciseTime(record.time(), record.nanos());
        PreciseTime from = time.plusMillis(-ttl(side.other())).justAfter();
        writePairs(
                slot,
                record.key(),
                side,
                record.json(),
                late,
                from,
                time.plusMillis(ttl(side)).justBefore());
        side.add(slot, time.millis(), time.nanos(), record.json(), late);
        return expiry(time.millis(), ttl(side));
    }

    /** No timer is set for a record without candidates; the next record of the other side sets it. */
    private long firstDue(Slot slot, Side side, long time) {
        if (slot.first(side.other().lane()) < Times.END || (changelog && writesUnmatched(side))) {
            return time;
        }
        return writesAtExpiry(side) ? time + ttl(side) : expiry(time, ttl(side));
    }

    @Override
    protected long ring(Slot slot, long now) {
        if (orderMatters) {
            takeAll(slot, now);
        }
        forget(slot, PreciseTime.endOf(now));
        if (!orderMatters) {
            return Math.min(nextExpiry(slot, Side.LEFT), nextExpiry(slot, Side.RIGHT));
        }
        return Math.min(expireNote(slot, now), Math.min(nextDue(slot, Side.LEFT, now), nextDue(slot, Side.RIGHT, now)));
    }

    private void takeAll(Slot slot, long now) {
        boolean tookLeft = false;
        boolean tookRight = false;
        int nanos = -1;
        for (StoredRecord record : recordsAt(slot, now)) {
            if (record.nanos() > nanos) {
                nanos = record.nanos();
                forget(slot, record.time());
            }
            boolean isLeft = record.side() == Side.LEFT;
            boolean hasPartners = (isLeft ? tookRight : tookLeft)
                    || slot.first(record.side().other().lane()) < now;
            meet(slot, record, hasPartners, isLeft ? record.time().justBefore() : record.time());
            tookLeft |= isLeft;
            tookRight |= !isLeft;
        }
    }

    /** Both sides' records of one millisecond, in the order in which they are taken. */
    private static List<StoredRecord> recordsAt(Slot slot, long millis) {
        List<StoredRecord> records = Side.LEFT.at(slot, millis);
        records.addAll(Side.RIGHT.at(slot, millis));
        records.sort(StoredRecord.BY_NANOS);
        return records;
    }

    /** Joins a record with the other side's up to {@code takenUpTo}. Later ones have not been taken yet. */
    private void meet(Slot slot, StoredRecord record, boolean hasPartners, PreciseTime takenUpTo) {
        Side side = record.side();
        Side other = side.other();
        if (!hasPartners) {
            if (changelog && writesUnmatched(side)) {
                outlet.write(side.unmatched(
                        slot.key(), record.json(), notePartial(slot, side, record.millis()), record.late()));
            }
            return;
        }
        Meetings meetings = Meetings.of(slot);
        if (changelog && writesUnmatched(other) && takenUpTo.isAfter(meetings.matchedUpTo())) {
            long lastPartial = meetings.lastPartialOf(other);
            other.forEach(
                    slot,
                    meetings.matchedUpTo().justAfter(),
                    takenUpTo,
                    (time, nanos, lone, late) ->
                            outlet.write(other.row(slot.key(), lone, null, 0, 0, true, time <= lastPartial, late)));
        }
        writePairs(slot, slot.key(), side, record.json(), record.late(), PreciseTime.START, takenUpTo);
        slot.setNote(meetings.with(other, record.time()));
    }

    private void forget(Slot slot, PreciseTime now) {
        forget(slot, Side.LEFT, now.plusMillis(-ttl(Side.LEFT)));
        forget(slot, Side.RIGHT, now.plusMillis(-ttl(Side.RIGHT)));
    }

    /** Drops the records that were last touched by that time, and writes those that never matched. */
    private void forget(Slot slot, Side side, PreciseTime upTo) {
        Meetings meetings = Meetings.of(slot);
        if (slot.first(side.lane()) > upTo.millis()
                || (memory(side).refreshedByMatch() && meetings.lastOf(side).isAfter(upTo))) {
            return;
        }
        if (writesAtExpiry(side)) {
            side.forEach(
                    slot,
                    meetings.matchedUpTo().justAfter(),
                    upTo,
                    (time, nanos, json, late) ->
                            outlet.write(side.unmatched(slot.key(), json, notePartial(slot, side, time), late)));
        }
        side.dropUpTo(slot, upTo);
    }

    /**
     * Whether an unmatched record may have had a partner, had all been read. Where matches refresh the other side, that
     * partner may have been kept by an unread record of this side, or by the last record of which the same is true.
     */
    private boolean notePartial(Slot slot, Side side, long time) {
        Meetings meetings = Meetings.of(slot);
        long touchedBefore = completeSince(side.other());
        if (memory(side.other()).refreshedByMatch()) {
            touchedBefore = Math.max(Math.max(touchedBefore, completeSince(side)), meetings.lastPartialOf(side) + 1);
        }
        boolean partial = time - ttl(side.other()) < touchedBefore;
        if (partial) {
            slot.setNote(meetings.withPartial(side, time));
        }
        return partial;
    }

    /** The note is needed while a record is remembered, or an unread one may be. */
    private long expireNote(Slot slot, long now) {
        if (slot.note() == null || Math.min(slot.first(Side.LEFT.lane()), slot.first(Side.RIGHT.lane())) <= now) {
            return Times.END;
        }
        Meetings meetings = Meetings.of(slot);
        long neededUntil = Math.max(meetings.partialLeft() + ttl(Side.RIGHT), meetings.partialRight() + ttl(Side.LEFT));
        if (neededUntil > now) {
            return neededUntil;
        }
        slot.setNote(null);
        return Times.END;
    }

    private long nextDue(Slot slot, Side side, long now) {
        long due = Math.min(slot.firstAtOrAfter(side.lane(), now + 1), nextExpiry(slot, side));
        return writesAtExpiry(side) ? Math.min(due, firstUnmatched(slot, side) + ttl(side)) : due;
    }

    private static long firstUnmatched(Slot slot, Side side) {
        PreciseTime matched = Meetings.of(slot).matchedUpTo();
        long[] first = {slot.firstAtOrAfter(side.lane(), matched.millis() + 1)};
        side.forEach(
                slot,
                matched.justAfter(),
                PreciseTime.endOf(matched.millis()),
                (time, nanos, json, late) -> first[0] = time);
        return first[0];
    }

    private long nextExpiry(Slot slot, Side side) {
        long first = slot.first(side.lane());
        long touched =
                memory(side).refreshedByMatch() ? Meetings.of(slot).lastOf(side).millis() : first;
        return expiry(Math.max(first, touched), ttl(side));
    }

    private boolean writesAtExpiry(Side side) {
        return !changelog && writesUnmatched(side);
    }

    private long ttl(Side side) {
        return memory(side).ttl();
    }

    private JoinSpec.Memory memory(Side side) {
        return side == Side.LEFT ? spec.left() : spec.right();
    }
}
