package dev.sash.core.state;

import static dev.sash.core.state.RecordBlock.attosAt;
import static dev.sash.core.state.RecordBlock.unitsAt;

import dev.sash.core.aggregate.Totals;
import dev.sash.core.value.Amount;

/** Adds up the amounts in a range of a {@link RecordBlock}. */
final class RecordBlockTotals {
    private RecordBlockTotals() {}

    static void addUp(byte[] block, long from, long to, boolean extremes, Totals into) {
        int start = RecordBlock.countBefore(block, from);
        int end = RecordBlock.countBefore(block, to + 1);
        if (start >= end) {
            return;
        }
        // Halves cannot overflow, and the carry is taken without a branch that could not be predicted.
        long high = 0;
        long low = 0;
        long attos = 0;
        for (int at = start; at < end; at++) {
            long units = unitsAt(block, at);
            attos += attosAt(block, at);
            long carried = (Amount.ATTOS_PER_UNIT - 1 - attos) >> 63;
            attos -= Amount.ATTOS_PER_UNIT & carried;
            high += units >> 32;
            low += (units & 0xFFFFFFFFL) - carried;
        }
        into.addToSum(end - start, high, low, attos);
        if (extremes) {
            addExtremes(block, start, end, into);
        }
    }

    private static void addExtremes(byte[] block, int start, int end, Totals into) {
        int least = start;
        int greatest = start;
        for (int at = start + 1; at < end; at++) {
            least = isLess(block, at, least) ? at : least;
            greatest = isLess(block, greatest, at) ? at : greatest;
        }
        into.addToExtremes(new Amount(unitsAt(block, least), attosAt(block, least)));
        into.addToExtremes(new Amount(unitsAt(block, greatest), attosAt(block, greatest)));
    }

    private static boolean isLess(byte[] block, int one, int other) {
        long units = unitsAt(block, one);
        long otherUnits = unitsAt(block, other);
        return units < otherUnits || (units == otherUnits && attosAt(block, one) < attosAt(block, other));
    }
}
