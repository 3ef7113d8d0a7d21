package dev.sash.core.aggregate;

import dev.sash.core.value.Amount;
import dev.sash.core.value.Labels;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** A figure that a window's row can hold and a rule's condition can test. */
public enum Aggregate {
    SUM,
    COUNT,
    MIN,
    MAX,
    AVG;

    private static final int AVERAGE_DECIMALS = 9;
    private static final long BILLION = 1_000_000_000;

    private final String label = Labels.of(this);

    /** The name in options, conditions and rows. */
    public String label() {
        return label;
    }

    public static @Nullable Aggregate labelled(String label) {
        for (Aggregate aggregate : values()) {
            if (aggregate.label.equalsIgnoreCase(label)) {
                return aggregate;
            }
        }
        return null;
    }

    public boolean needsAmounts() {
        return this != COUNT;
    }

    public boolean needsExtremes() {
        return this == MIN || this == MAX;
    }

    /** Null where an empty window has no such figure. */
    public @Nullable BigDecimal of(Totals totals) {
        return switch (this) {
            case SUM -> totals.sum();
            case COUNT -> BigDecimal.valueOf(totals.count());
            case MIN -> decimal(totals.min());
            case MAX -> decimal(totals.max());
            case AVG ->
                totals.count() == 0
                        ? null
                        : totals.sum()
                                .divide(BigDecimal.valueOf(totals.count()), AVERAGE_DECIMALS, RoundingMode.HALF_EVEN);
        };
    }

    private static @Nullable BigDecimal decimal(@Nullable Amount amount) {
        return amount == null ? null : amount.toBigDecimal();
    }

    /** What {@link #of} gives, where longs suffice to find it. */
    public @Nullable Amount narrow(Totals totals) {
        return switch (this) {
            case SUM -> totals.narrowSum();
            case COUNT -> new Amount(totals.count(), 0);
            case MIN -> totals.min();
            case MAX -> totals.max();
            case AVG -> average(totals.narrowSum(), totals.count());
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
