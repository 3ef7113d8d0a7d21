package dev.sash.core.aggregate;

import dev.sash.core.value.Amount;
import dev.sash.core.value.Labels;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The aggregators that every approach serves. They are one class, so that a row's calls to them are inlined. */
public enum StandardAggregator implements Aggregator {
    SUM,
    COUNT,
    MIN,
    MAX,
    AVG;

    private static final int AVERAGE_DECIMALS = 9;
    private static final long BILLION = 1_000_000_000;

    private final String label = Labels.of(this);

    @Override
    public String label() {
        return label;
    }

    @Override
    public boolean needsAmounts() {
        return this != COUNT;
    }

    @Override
    public @Nullable Accumulator<?> newAccumulator() {
        return this == MIN || this == MAX ? new Extremes() : null;
    }

    @Override
    public @Nullable BigDecimal result(Totals totals) {
        long count = totals.count();
        return switch (this) {
            case SUM -> totals.sum();
            case COUNT -> BigDecimal.valueOf(count);
            case MIN, MAX -> {
                Amount extreme = narrowResult(totals);
                yield extreme == null ? null : extreme.toBigDecimal();
            }
            case AVG ->
                count == 0
                        ? null
                        : totals.sum().divide(BigDecimal.valueOf(count), AVERAGE_DECIMALS, RoundingMode.HALF_EVEN);
        };
    }

    @Override
    public @Nullable Amount narrowResult(Totals totals) {
        return switch (this) {
            case SUM -> totals.narrowSum();
            case COUNT -> new Amount(totals.count(), 0);
            case MIN, MAX -> {
                Extremes extremes = totals.accumulator(Extremes.class);
                yield extremes == null || extremes.isEmpty() ? null : this == MIN ? extremes.min() : extremes.max();
            }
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
