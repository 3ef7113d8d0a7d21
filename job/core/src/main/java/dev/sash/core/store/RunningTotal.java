package dev.sash.core.store;

import dev.sash.core.value.Amount;
import dev.sash.core.value.Totals;

/**
 * The totals of a window that moves along a lane. A step reads only the records that enter and leave,
 * unless an extreme leaves. Of windows of several lengths it follows the longest, and totals the others afresh.
 */
final class RunningTotal {
    final Lane lane;
    private final boolean hasExtremes;
    private Totals totals = new Totals();
    private long from;
    private long to;

    RunningTotal(Slot slot, Lane lane, long from, long to, boolean extremes) {
        this.lane = lane;
        this.hasExtremes = extremes;
        this.from = from;
        this.to = to;
        slot.addUp(lane, from, to, extremes, totals);
    }

    /** Whether that window is longer, or this one has not moved for so long that it is of no more use. */
    boolean yieldsTo(long newFrom, long newTo) {
        return newTo - newFrom > to - from || newTo - to > to - from;
    }

    void total(Slot slot, long newFrom, long newTo, boolean extremes, Totals into) {
        if (newTo - newFrom != to - from || newFrom < from || (extremes && !hasExtremes)) {
            slot.addUpAgain(lane, newFrom, newTo, extremes, into);
            return;
        }
        if (newFrom > from) {
            move(slot, newFrom, newTo);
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

    private void move(Slot slot, long newFrom, long newTo) {
        Totals leaving = new Totals();
        slot.addUp(lane, from, newFrom - 1, hasExtremes, leaving);
        if (totals.subtract(leaving)) {
            slot.addUp(lane, to + 1, newTo, hasExtremes, totals);
        } else {
            totals = new Totals();
            slot.addUpAgain(lane, newFrom, newTo, hasExtremes, totals);
        }
        from = newFrom;
        to = newTo;
    }
}
