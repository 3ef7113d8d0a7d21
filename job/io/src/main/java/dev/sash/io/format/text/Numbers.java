package dev.sash.io.format.text;
import dev.sash.io.format.TextBuffer;

import dev.sash.core.aggregate.Aggregate;
import dev.sash.core.value.Amount;
import dev.sash.core.aggregate.Totals;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Writes numbers plain, with no exponent or trailing zeros. */
final class Numbers {
    private static final long BILLION = 1_000_000_000;
    private static final long ATTOS_PER_HUNDREDTH = Amount.ATTOS_PER_UNIT / 100;

    private Numbers() {}

    /** Appends a figure of a window, or {@code absent} if the window has none. */
    static void put(Aggregate aggregate, Totals totals, byte[] absent, TextBuffer out) {
        Amount narrow = narrow(aggregate, totals);
        if (narrow != null && narrow.units() != Long.MIN_VALUE) {
            put(narrow, out);
            return;
        }
        BigDecimal figure = aggregate.of(totals);
        if (figure == null) {
            out.put(absent);
        } else {
            out.put(figure.stripTrailingZeros().toPlainString());
        }
    }

    static void put(Amount amount, TextBuffer out) {
        long units = amount.units();
        long attos = amount.attos();
        if (units < 0) {
            out.put('-');
            units = attos == 0 ? -units : -units - 1;
            attos = attos == 0 ? 0 : Amount.ATTOS_PER_UNIT - attos;
        }
        out.putNumber(units);
        if (attos == 0) {
            return;
        }
        int decimals = Amount.DIGITS;
        if (attos % ATTOS_PER_HUNDREDTH == 0) {
            attos /= ATTOS_PER_HUNDREDTH;
            decimals = 2;
        } else if (attos % BILLION == 0) {
            attos /= BILLION;
            decimals = 9;
        }
        for (; attos % 10 == 0; attos /= 10) {
            decimals--;
        }
        out.put('.');
        out.putDigits(attos, decimals);
    }

    /** What {@link Aggregate#of} gives, where longs suffice to find it. */
    private static @Nullable Amount narrow(Aggregate aggregate, Totals totals) {
        return switch (aggregate) {
            case SUM -> totals.narrowSum();
            case COUNT -> new Amount(totals.count(), 0);
            case MIN -> totals.min();
            case MAX -> totals.max();
            case AVG -> average(totals.narrowSum(), totals.count());
            default -> null; // An aggregate needs no fast path.
        };
    }

    private static @Nullable Amount average(@Nullable Amount sum, long count) {
        if (sum == null || count == 0 || count > BILLION || sum.attos() % BILLION != 0) {
            return null;
        }
        long rest = Math.floorMod(sum.units(), count) * BILLION + sum.attos() / BILLION;
        long billionths = rest / count;
        long twiceLeft = rest % count * 2;
        if (twiceLeft > count || (twiceLeft == count && billionths % 2 == 1)) {
            billionths++;
        }
        return new Amount(Math.floorDiv(sum.units(), count) + billionths / BILLION, billionths % BILLION * BILLION);
    }
}
