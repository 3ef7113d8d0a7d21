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
}
