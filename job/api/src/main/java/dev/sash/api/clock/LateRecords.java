package dev.sash.api.clock;

import dev.sash.core.record.Input;
import dev.sash.core.text.Durations;
import dev.sash.core.value.Times;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.MetricGroup;

/** Counts and logs one input's late records, with the {@code --max-delay} under which none would have been late. */
final class LateRecords {
    private static final long SECOND = 1000;

    final PeriodicWarning warning = new PeriodicWarning(this::describe);

    private final Input input;
    private final long maxDelay;
    private final Counter records;
    private volatile long maxDelayNeeded;

    LateRecords(Input input, long maxDelay, MetricGroup metrics) {
        this.input = input;
        this.maxDelay = maxDelay;
        records = metrics.counter("recordsLate");
        metrics.gauge("maxDelayNeeded", (Gauge<Long>) () -> maxDelayNeeded);
    }

    void count(long time, long clock) {
        records.inc();
        long needed = ((maxDelay + clock - time) / SECOND + 1) * SECOND;
        if (needed > maxDelayNeeded && clock <= Times.LATEST) {
            maxDelayNeeded = needed;
        }
        warning.raise();
    }

    private String describe() {
        return records.getCount() + " record(s) of --" + input.label() + " came late, and are missing from the rows"
                + " written before them. --max-delay " + Durations.format(maxDelayNeeded) + " would have covered them.";
    }
}
