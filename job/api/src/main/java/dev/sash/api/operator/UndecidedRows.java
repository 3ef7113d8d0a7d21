package dev.sash.api.operator;

import dev.sash.api.clock.PeriodicWarning;
import dev.sash.core.text.BadText;
import dev.sash.core.value.Times;
import java.time.Instant;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;

/** Counts and logs the rows whose condition was tested on partial totals, and was not met. */
final class UndecidedRows {
    final PeriodicWarning warning = new PeriodicWarning(this::describe);

    private final Counter rows;
    private String key = "";
    private String rule = "";
    private long until = Times.START;

    UndecidedRows(MetricGroup metrics) {
        rows = metrics.counter("undecidedRows");
    }

    void count(String ofKey, String ofRule, long more, long wholeFrom) {
        rows.inc(more);
        if (wholeFrom >= until) {
            key = ofKey;
            rule = ofRule;
            until = wholeFrom;
        }
        warning.raise();
    }

    private String describe() {
        return rows.getCount() + " row(s) are undecided: their rule's condition is not met by the part of their window"
                + " that was kept or read. That lasts until "
                + (until > Times.LATEST ? "each partition has given a record" : Instant.ofEpochMilli(until))
                + " for the key " + BadText.quote(key)
                + (rule.isEmpty() ? "" : " under the rule " + BadText.quote(rule))
                + ", and no longer for any other so far.";
    }
}
