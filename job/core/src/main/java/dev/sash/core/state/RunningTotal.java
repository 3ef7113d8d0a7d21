package dev.sash.core.state;

import dev.sash.core.aggregate.Totals;
import dev.sash.core.value.Amount;

/**
 * The totals of a window that moves along a series. A step reads only the records that enter and leave,
 * unless an extreme leaves. Of windows of several lengths it follows the longest, and totals the others afresh.
 */
final class RunningTotal {
    final Series series;
    private final boolean hasExtremes;
    private Totals totals = new Totals();
    private long from;
    private long to;

    RunningTotal(KeyState state, Series series, long from, long to, boolean extremes) {
        this.series = series;
        this.hasExtremes = extremes;
        this.from = from;
        this.to = to;
        state.addUp(series, from, to, extremes, totals);
    }

    /** Whether that window is longer, or this one has not moved for so long that it is of no more use. */
    boolean yieldsTo(long newFrom, long newTo) {
        return newTo - newFrom > to - from || newTo - to > to - from;
    }

    void total(KeyState state, long newFrom, long newTo, boolean extremes, Totals into) {
        if (newTo - newFrom != to - from || newFrom < from || (extremes && !hasExtremes)) {
            state.addUpAgain(series, newFrom, newTo, extremes, into);
            return;
        }
        if (newFrom > from) {
            move(state, newFrom, newTo);
        }
        into.add(totals, extremes);
    }

    void added(long time, long units, long attos) {
        if (time <= to && time >= from) {
            totals.addToSum(1, units, attos);
            if (hasExtremes) {
                totals.addToExtremes(new Amount(units, attos));
            }
        }
    }

    boolean reachesBefore(long time) {
        return from < time;
    }

    /** See {@link ReadAhead}. */
    int touch() {
        Amount min = totals.min();
        Amount max = totals.max();
        return (int) (to + totals.count() + (min == null || max == null ? 0 : min.units() + max.units()));
    }

    private void move(KeyState state, long newFrom, long newTo) {
        Totals leaving = new Totals();
        state.addUp(series, from, newFrom - 1, hasExtremes, leaving);
        if (totals.subtract(leaving)) {
            state.addUp(series, to + 1, newTo, hasExtremes, totals);
        } else {
            totals = new Totals();
            state.addUpAgain(series, newFrom, newTo, hasExtremes, totals);
        }
        from = newFrom;
        to = newTo;
    }
}
