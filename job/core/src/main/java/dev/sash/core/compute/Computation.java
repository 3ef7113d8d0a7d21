package dev.sash.core.compute;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.FormatVersion;
import dev.sash.core.record.Item;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Reason;
import dev.sash.core.record.Reject;
import dev.sash.core.record.Rule;
import dev.sash.core.record.RulesMark;
import dev.sash.core.state.Store;
import dev.sash.core.value.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** One subtask's share of a pipeline: records and the clock go in, and rows come out. */
public abstract class Computation implements Store.TimerHandler {
    private static final int SLACK_PARTS = 8;

    protected final Store store;
    protected final ResultCollector collector;

    private long clock = Times.START;
    private long timerWatermark = Times.START;

    protected Computation(Store store, ResultCollector collector) {
        this.store = store;
        this.collector = collector;
    }

    /** A hint that these items come next. */
    public final void expect(List<Item> items) {
        List<String> keys = new ArrayList<>(items.size());
        for (Item item : items) {
            Keyed record = Keyed.orNull(item);
            if (record != null && !(record instanceof Rule)) {
                keys.add(record.key());
            }
        }
        store.expect(keys);
    }

    public abstract void accept(Keyed record);

    public void accept(RulesMark mark) {}

    /** Moves the clock. After a restore, it is called before any record. */
    public void advance(long to) {
        timerWatermark = Math.max(timerWatermark, to - timerDelay());
        store.advance(timerWatermark);
        clock = to;
    }

    /**
     * Writes the rows that are due, until the caller asks for a pause. Records that come during a pause give the rows
     * that they would give after it. Rules apply to the rows that are not yet written.
     *
     * @param pauses see {@link Store#fire(Store.TimerHandler, IntPredicate)}
     * @return whether all are written
     */
    public final boolean fireTimers(IntPredicate pauses) {
        return store.fire(this, pauses);
    }

    public final boolean hasTimersDue() {
        return store.firedUpTo() < Math.min(timerWatermark, Store.NO_TIMER - 1);
    }

    /** Writes the rows that are due for one key, which a late record must not change. */
    protected final void fireTimersOf(String key) {
        store.fire(key, this);
    }

    /** How far behind the clock timers fire. */
    protected long timerDelay() {
        return 0;
    }

    /** Flushes the store, and returns what else a restore needs. */
    public final byte[] snapshot() {
        store.snapshot();
        ByteWriter out = new ByteWriter();
        out.writeLong(timerWatermark);
        writeSummary(out);
        return FormatVersion.tagged(out);
    }

    /** Called with what {@link #snapshot} returned in each subtask of the earlier run. */
    public final void restore(byte[] summary) {
        ByteReader in = FormatVersion.open(summary);
        long stored = in.readLong();
        timerWatermark = Math.max(timerWatermark, stored);
        mergeSummary(in, stored);
    }

    protected void writeSummary(ByteWriter out) {}

    protected void mergeSummary(ByteReader in, long storedWatermark) {}

    public final Store store() {
        return store;
    }

    /** A record at or before this time is late. */
    protected final long clock() {
        return clock;
    }

    /** Timers up to this time have fired, or will at the next {@link #fireTimers}. */
    protected final long timerWatermark() {
        return timerWatermark;
    }

    protected final void rejectLate(Keyed record, String why) {
        collector.reject(record, Reason.LATE, Reject.lateMessage(record, clock, why));
    }

    /**
     * When to free what dates from {@code time} and is needed for {@code retention}. It is rounded up by at most an
     * eighth, so that records are dropped in groups and many timers share a time. A time that means none gives no timer.
     */
    public static long expiry(long time, long retention) {
        if (time >= Store.NO_TIMER) {
            return Store.NO_TIMER;
        }
        long grain = Long.highestOneBit(Math.max(1, retention / SLACK_PARTS));
        return ((time + retention) | (grain - 1)) + 1;
    }
}
