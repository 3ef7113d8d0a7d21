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
 * Joins each record with the other side's records whose TTL has not run out. In an inner join without refreshes the two
 * times decide a pair, so records are joined on arrival. Otherwise:
 *
 * <ul>
 *   <li>A record is stored on arrival, and processed when the clock reaches it: in time order, left before right.
 *   <li>Before a record is processed, every record whose TTL has run out is dropped. So it matches all processed
 *       records of the other side that remain, and {@link LastMatches} tells which records have ever matched.
 *   <li>A late record is processed at once, with the clock's millisecond, after that millisecond's other records.
 * </ul>
 */
public final class TtlJoin extends Join {
    private final JoinSpec.Ttl spec;
    private final boolean changelog;

    private final boolean orderMatters;

    public TtlJoin(JoinSpec.Ttl spec, ToLongFunction<Input> completeSince, Storage storage, ResultCollector collector) {
        super(spec.mode(), completeSince, new Store(storage, LastMatches::readFrom, List.of()), collector);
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
    long add(KeyState state, Side side, JoinRecord record, boolean late) {
        if (!orderMatters) {
            return pairAtOnce(state, side, record, late);
        }
        if (!late) {
            side.add(state, record.time(), record.nanos(), record.json(), false);
            return firstDue(state, side, record.time());
        }
        long now = clock();
        expire(state, PreciseTime.endOf(now));
        List<StoredRecord> processed = recordsAt(state, now);
        int nanos = processed.isEmpty() ? 0 : processed.getLast().nanos();
        side.add(state, now, nanos, record.json(), true);
        boolean hasPartners = state.first(side.other().series()) <= now;
        process(state, new StoredRecord(side, now, nanos, record.json(), true), hasPartners, PreciseTime.endOf(now));
        return now + 1;
    }

    private long pairAtOnce(KeyState state, Side side, JoinRecord record, boolean late) {
        PreciseTime time = late ? new PreciseTime(clock(), 0) : new PreciseTime(record.time(), record.nanos());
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

    /** A record that has no candidate and no row of its own time gets a timer only for its expiry. */
    private long firstDue(KeyState state, Side side, long time) {
        if (!state.isEmpty(side.other().series()) || (changelog && writesUnmatched(side))) {
            return time;
        }
        return writesAtExpiry(side) ? time + ttl(side) : expiry(time, ttl(side));
    }

    @Override
    public long onTimer(KeyState state, long now) {
        if (orderMatters) {
            processAll(state, now);
        }
        expire(state, PreciseTime.endOf(now));
        if (!orderMatters) {
            return Math.min(nextExpiry(state, Side.LEFT), nextExpiry(state, Side.RIGHT));
        }
        return Math.min(
                expireMetadata(state, now), Math.min(nextDue(state, Side.LEFT, now), nextDue(state, Side.RIGHT, now)));
    }

    private void processAll(KeyState state, long now) {
        boolean processedLeft = false;
        boolean processedRight = false;
        int nanos = -1;
        for (StoredRecord record : recordsAt(state, now)) {
            if (record.nanos() > nanos) {
                nanos = record.nanos();
                expire(state, record.time());
            }
            boolean isLeft = record.side() == Side.LEFT;
            boolean hasPartners = (isLeft ? processedRight : processedLeft)
                    || state.first(record.side().other().series()) < now;
            process(state, record, hasPartners, isLeft ? record.time().justBefore() : record.time());
            processedLeft |= isLeft;
            processedRight |= !isLeft;
        }
    }

    /** Both sides' records of one millisecond, in the order in which they are processed. */
    private static List<StoredRecord> recordsAt(KeyState state, long millis) {
        List<StoredRecord> records = Side.LEFT.at(state, millis);
        records.addAll(Side.RIGHT.at(state, millis));
        records.sort(StoredRecord.BY_NANOS);
        return records;
    }

    /** Joins a record with the other side's up to {@code processedUpTo}. Later ones have not been processed yet. */
    private void process(KeyState state, StoredRecord record, boolean hasPartners, PreciseTime processedUpTo) {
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
        if (changelog && writesUnmatched(other) && processedUpTo.isAfter(matches.matchedUpTo())) {
            long lastPartial = matches.lastPartialOf(other);
            other.forEach(
                    state,
                    matches.matchedUpTo().justAfter(),
                    processedUpTo,
                    (time, nanos, json, late) ->
                            collector.write(other.row(state.key(), json, null, 0, 0, true, time <= lastPartial, late)));
        }
        writePairs(state, state.key(), side, record.json(), record.late(), PreciseTime.START, processedUpTo);
        state.setMetadata(matches.with(other, record.time()));
    }

    private void expire(KeyState state, PreciseTime now) {
        expire(state, Side.LEFT, now.plusMillis(-ttl(Side.LEFT)));
        expire(state, Side.RIGHT, now.plusMillis(-ttl(Side.RIGHT)));
    }

    /** Drops the records that were added or last refreshed by that time, and writes those that never matched. */
    private void expire(KeyState state, Side side, PreciseTime upTo) {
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
        long unreadBefore = completeSince(side.other());
        if (memory(side.other()).refreshedByMatch()) {
            unreadBefore = Math.max(Math.max(unreadBefore, completeSince(side)), matches.lastPartialOf(side) + 1);
        }
        boolean partial = time - ttl(side.other()) < unreadBefore;
        if (partial) {
            state.setMetadata(matches.withPartial(side, time));
        }
        return partial;
    }

    /** The metadata is needed while a record is remembered, or an unread one may be. */
    private long expireMetadata(KeyState state, long now) {
        if (state.metadata() == null
                || Math.min(state.first(Side.LEFT.series()), state.first(Side.RIGHT.series())) <= now) {
            return Store.NO_TIMER;
        }
        LastMatches matches = LastMatches.of(state);
        long neededUntil = Math.max(matches.partialLeft() + ttl(Side.RIGHT), matches.partialRight() + ttl(Side.LEFT));
        if (neededUntil > now) {
            return neededUntil;
        }
        state.setMetadata(null);
        return Store.NO_TIMER;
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
        long refreshed = memory(side).refreshedByMatch()
                ? LastMatches.of(state).lastOf(side).millis()
                : first;
        return expiry(Math.max(first, refreshed), ttl(side));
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
