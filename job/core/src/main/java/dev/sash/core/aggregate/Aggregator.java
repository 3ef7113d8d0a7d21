package dev.sash.core.aggregate;

import dev.sash.core.value.Amount;
import java.io.Serializable;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** An aggregate that a window's row can hold and a rule's condition can test. {@link Aggregators} lists them. */
public interface Aggregator extends Serializable {
    /** The lower-case name in options, conditions and rows. Rules are stored with it, so it never changes. */
    String label();

    /** Null where the window has no such value, or the totals lack this aggregator's accumulator. */
    @Nullable
    BigDecimal result(Totals totals);

    /** Exactly {@link #result}, where longs suffice to find it. Null means that the caller must ask for that. */
    default @Nullable Amount narrowResult(Totals totals) {
        return null;
    }

    /** What it needs besides the count and the sum. Aggregators whose accumulators have one class share one. */
    default @Nullable Accumulator<?> newAccumulator() {
        return null;
    }

    default boolean needsAmounts() {
        return true;
    }
}
