package dev.sash.core.state;

import dev.sash.core.aggregate.AmountColumn;
import dev.sash.core.aggregate.Totals;
import dev.sash.core.bytes.Utf8;
import dev.sash.core.value.Amount;
import org.jspecify.annotations.Nullable;

/** The view of a series that {@link KeyState#total} needs: long A is an amount's units, and long B its attos. */
public final class AmountCells {
    private AmountCells() {}

    public static void add(KeyState state, Series series, long time, Amount amount, @Nullable Utf8 text) {
        state.add(series, time, amount.units(), amount.attos(), text);
    }

    public static Amount amountAt(byte[] block, int at) {
        return new Amount(RecordBlock.longAAt(block, at), RecordBlock.longBAt(block, at));
    }

    static void addUp(byte[] block, long from, long to, Totals into) {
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
            long units = RecordBlock.longAAt(block, at);
            attos += RecordBlock.longBAt(block, at);
            long carried = (Amount.ATTOS_PER_UNIT - 1 - attos) >> 63;
            attos -= Amount.ATTOS_PER_UNIT & carried;
            high += units >> 32;
            low += (units & 0xFFFFFFFFL) - carried;
        }
        into.addToSum(end - start, high, low, attos);
        if (into.hasAccumulators()) {
            into.addToAccumulators(new AmountColumn(block, RecordBlock.FIRST_LONG_A, RecordBlock.CELL), start, end);
        }
    }
}
