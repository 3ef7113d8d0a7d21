package dev.sash.core.join;

import dev.sash.core.compute.ResultCollector;
import dev.sash.core.record.Input;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.state.KeyState;
import dev.sash.core.state.Storage;
import dev.sash.core.state.Store;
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

    public TtlJoin(JoinSpec.Ttl spec, ToLongFunction<Input> completeSince, Storage storage, ResultCollector collector) {
        super(spec.mode(), completeSince, new Store(storage, LastMatches::readFrom), collector);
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
    long take(KeyState state, Side side, JoinRecord record, boolean late) {
        if (!orderMatters) {
            return pairAtOnce(state, side, record, late);
        }
        if (!late) {
            side.add(state, record.time(), record.nanos(), record.json(), false);
            return firstDue(state, side, record.time());
        }
        long now = clock();
        forget(state, PreciseTime.endOf(now));
        List<StoredRecord> taken = recordsAt(state, now);
        int nanos = taken.isEmpty() ? 0 : taken.get(taken.size() - 1).nanos();
        side.add(state, now, nanos, record.json(), true);
        boolean hasPartners = state.first(side.other().series()) <= now;
        joinWithRemembered(
                state, new StoredRecord(side, now, nanos, record.json(), true), hasPartners, PreciseTime.endOf(now));
        return now + 1;
    }

    private long pairAtOnce(KeyState state, Side side, JoinRecord record, boolean late) {
        PreciseTime time = late ? PreciseTime.startOf(clock()) : new PreciseTime(record.time(), record.nanos());
        PreciseTime from = time.plusMillis(-ttl(side.other())).justAfter();
        writePairs(
                state,
                record.key(),
                side,
                record.json(),
                late,
                from,
                time.plusMillis(ttl(side)).justBefore());
        side.add(state, time.millis(), time.nanos(), record.json(), late);
        return expiry(time.millis(), ttl(side));
    }

    /** No timer is set for a record without candidates; the next record of the other side sets it. */
    private long firstDue(KeyState state, Side side, long time) {
        if (state.first(side.other().series()) < Times.END || (changelog && writesUnmatched(side))) {
            return time;
        }
        return writesAtExpiry(side) ? time + ttl(side) : expiry(time, ttl(side));
    }

    @Override
    protected long onTimer(KeyState state, long now) {
        if (orderMatters) {
            takeAll(state, now);
        }
        forget(state, PreciseTime.endOf(now));
        if (!orderMatters) {
            return Math.min(nextExpiry(state, Side.LEFT), nextExpiry(state, Side.RIGHT));
        }
        return Math.min(
                expireMetadata(state, now), Math.min(nextDue(state, Side.LEFT, now), nextDue(state, Side.RIGHT, now)));
    }

    private void takeAll(KeyState state, long now) {
        boolean tookLeft = false;
        boolean tookRight = false;
        int nanos = -1;
        for (StoredRecord record : recordsAt(state, now)) {
            if (record.nanos() > nanos) {
                nanos = record.nanos();
                forget(state, record.time());
            }
            boolean isLeft = record.side() == Side.LEFT;
            boolean hasPartners = (isLeft ? tookRight : tookLeft)
                    || state.first(record.side().other().series()) < now;
            joinWithRemembered(
                    state, record, hasPartners, isLeft ? record.time().justBefore() : record.time());
            tookLeft |= isLeft;
            tookRight |= !isLeft;
        }
    }

    /** Both sides' records of one millisecond, in the order in which they are taken. */
    private static List<StoredRecord> recordsAt(KeyState state, long millis) {
        List<StoredRecord> records = Side.LEFT.at(state, millis);
        records.addAll(Side.RIGHT.at(state, millis));
        records.sort(StoredRecord.BY_NANOS);
        return records;
    }

    /** Joins a record with the other side's up to {@code takenUpTo}. Later ones have not been taken yet. */
    private void joinWithRemembered(KeyState state, StoredRecord record, boolean hasPartners, PreciseTime takenUpTo) {
        Side side = record.side();
        Side other = side.other();
        if (!hasPartners) {
            if (changelog && writesUnmatched(side)) {
                collector.write(side.unmatched(
                        state.key(), record.json(), markIfPartial(state, side, record.millis()), record.late()));
            }
            return;
        }
        LastMatches matches = LastMatches.of(state);
        if (changelog && writesUnmatched(other) && takenUpTo.isAfter(matches.matchedUpTo())) {
            long lastPartial = matches.lastPartialOf(other);
            other.forEach(
                    state,
                    matches.matchedUpTo().justAfter(),
                    takenUpTo,
                    (time, nanos, lone, late) ->
                            collector.write(other.row(state.key(), lone, null, 0, 0, true, time <= lastPartial, late)));
        }
        writePairs(state, state.key(), side, record.json(), record.late(), PreciseTime.START, takenUpTo);
        state.setMetadata(matches.with(other, record.time()));
    }

    private void forget(KeyState state, PreciseTime now) {
        forget(state, Side.LEFT, now.plusMillis(-ttl(Side.LEFT)));
        forget(state, Side.RIGHT, now.plusMillis(-ttl(Side.RIGHT)));
    }

    /** Drops the records that were last touched by that time, and writes those that never matched. */
    private void forget(KeyState state, Side side, PreciseTime upTo) {
        LastMatches matches = LastMatches.of(state);
        if (state.first(side.series()) > upTo.millis()
                || (memory(side).refreshedByMatch() && matches.lastOf(side).isAfter(upTo))) {
            return;
        }
        if (writesAtExpiry(side)) {
            side.forEach(
                    state,
                    matches.matchedUpTo().justAfter(),
                    upTo,
                    (time, nanos, json, late) ->
                            collector.write(side.unmatched(state.key(), json, markIfPartial(state, side, time), late)));
        }
        side.dropUpTo(state, upTo);
    }

    /**
     * Whether an unmatched record may have had a partner, had all been read. Where matches refresh the other side, that
     * partner may have been kept by an unread record of this side, or by the last record of which the same is true.
     */
    private boolean markIfPartial(KeyState state, Side side, long time) {
        LastMatches matches = LastMatches.of(state);
        long touchedBefore = completeSince(side.other());
        if (memory(side.other()).refreshedByMatch()) {
            touchedBefore = Math.max(Math.max(touchedBefore, completeSince(side)), matches.lastPartialOf(side) + 1);
        }
        boolean partial = time - ttl(side.other()) < touchedBefore;
        if (partial) {
            state.setMetadata(matches.withPartial(side, time));
        }
        return partial;
    }

    /** The metadata is needed while a record is remembered, or an unread one may be. */
    private long expireMetadata(KeyState state, long now) {
        if (state.metadata() == null
                || Math.min(state.first(Side.LEFT.series()), state.first(Side.RIGHT.series())) <= now) {
            return Times.END;
        }
        LastMatches matches = LastMatches.of(state);
        long neededUntil = Math.max(matches.partialLeft() + ttl(Side.RIGHT), matches.partialRight() + ttl(Side.LEFT));
        if (neededUntil > now) {
            return neededUntil;
        }
        state.setMetadata(null);
        return Times.END;
    }

    private long nextDue(KeyState state, Side side, long now) {
        long due = Math.min(state.firstAtOrAfter(side.series(), now + 1), nextExpiry(state, side));
        return writesAtExpiry(side) ? Math.min(due, firstUnmatched(state, side) + ttl(side)) : due;
    }

    private static long firstUnmatched(KeyState state, Side side) {
        PreciseTime matched = LastMatches.of(state).matchedUpTo();
        long[] first = {state.firstAtOrAfter(side.series(), matched.millis() + 1)};
        side.forEach(
                state,
                matched.justAfter(),
                PreciseTime.endOf(matched.millis()),
                (time, nanos, json, late) -> first[0] = time);
        return first[0];
    }

    private long nextExpiry(KeyState state, Side side) {
        long first = state.first(side.series());
        long touched = memory(side).refreshedByMatch()
                ? LastMatches.of(state).lastOf(side).millis()
                : first;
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
