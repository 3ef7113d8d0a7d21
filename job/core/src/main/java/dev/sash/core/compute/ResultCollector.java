package dev.sash.core.compute;

import dev.sash.core.record.Keyed;
import dev.sash.core.record.Reason;
import dev.sash.core.row.Row;

/** Where a computation's results go. */
public interface ResultCollector {
    void write(Row row);

    void reject(Keyed record, Reason reason, String message);

    void countWithoutRule(long events);

    void countResend();

    /** Rows were not written because their partial totals did not meet a condition. Totals are complete again from {@code until}. */
    void countUndecided(String key, String rule, long rows, long until);
}
