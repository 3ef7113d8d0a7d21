package dev.sash.core.store;

import static dev.sash.core.store.Run.attosAt;
import static dev.sash.core.store.Run.unitsAt;

import dev.sash.core.value.Amount;
import dev.sash.core.value.Totals;

/** Adds up the amounts in a range of a {@link Run}. */
final class RunTotals {
    private RunTotals() {}

    static void addUp(byte[] run, long from, long to, boolean extremes, Totals into) {
        int start = Run.countBefore(run, from);
        int end = Run.countBefore(run, to + 1);
        if (start >= end) {
            return;
        }
        // Halves cannot overflow, and the carry is taken without a branch that could not be predicted.
        long high = 0;
        long low = 0;
        long attos = 0;
        for (int at = start; at < end; at++) {
            long units = unitsAt(run, at);
            attos += attosAt(run, at);
            long carried = (Amount.ATTOS_PER_UNIT - 1 - attos) >> 63;
            attos -= Amount.ATTOS_PER_UNIT & carried;
            high += units >> 32;
            low += (units & 0xFFFFFFFFL) - carried;
        }
        into.addToSum(end - start, high, low, attos);
        if (extremes) {
            addExtremes(run, start, end, into);
        }
    }

    private static void addExtremes(byte[] run, int start, int end, Totals into) {
        int least = start;
        int greatest = start;
        for (int at = start + 1; at < end; at++) {
            least = isLess(run, at, least) ? at : least;
            greatest = isLess(run, greatest, at) ? at : greatest;
        }
        into.addToExtremes(new Amount(unitsAt(run, least), attosAt(run, least)));
        into.addToExtremes(new Amount(unitsAt(run, greatest), attosAt(run, greatest)));
    }

    private static boolean isLess(byte[] run, int one, int other) {
        long units = unitsAt(run, one);
        long otherUnits = unitsAt(run, other);
        return units < otherUnits || (units == otherUnits && attosAt(run, one) < attosAt(run, other));
    }
}
