package dev.sash.core.state;

import dev.sash.core.aggregate.Totals;

/**
 * The totals of a window that moves along a series. A step reads only the records that enter and leave, unless an
 * accumulator cannot deduct those that leave. Of windows of several lengths it follows the longest.
 */
final class RunningTotal {
    final Series series;
    private Totals totals;
    private long from;
    private long to;

    RunningTotal(KeyState state, Series series, long from, long to, Totals wanted) {
        this.series = series;
        this.totals = wanted.emptyCopy();
        this.from = from;
        this.to = to;
        state.addUp(series, from, to, totals);
    }

    /** Whether that window is longer, or this one has not moved for so long that it is of no more use. */
    boolean yieldsTo(long newFrom, long newTo) {
        return newTo - newFrom > to - from || newTo - to > to - from;
    }

    void total(KeyState state, long newFrom, long newTo, Totals into) {
        if (newTo - newFrom != to - from || newFrom < from || !totals.covers(into)) {
            state.addUpAgain(series, newFrom, newTo, into);
            return;
        }
        if (newFrom > from) {
            move(state, newFrom, newTo);
        }
        into.add(totals);
    }

    void added(long time, long units, long attos) {
        if (time <= to && time >= from) {
            totals.add(units, attos);
        }
    }

    boolean reachesBefore(long time) {
        return from < time;
    }

    /** The test of {@code covers} reads each accumulator. See {@link Prefetcher}. */
    int prefetch() {
        return (int) (to + totals.count()) + (totals.covers(totals) ? 1 : 0);
    }

    private void move(KeyState state, long newFrom, long newTo) {
        Totals leaving = totals.emptyCopy();
        state.addUp(series, from, newFrom - 1, leaving);
        if (totals.deduct(leaving)) {
            state.addUp(series, to + 1, newTo, totals);
        } else {
            totals = totals.emptyCopy();
            state.addUpAgain(series, newFrom, newTo, totals);
        }
        from = newFrom;
        to = newTo;
    }
}
