package dev.sash.api.clock;

import dev.sash.core.clock.Clock;
import dev.sash.core.record.Input;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Reason;
import dev.sash.core.value.Times;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLongArray;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.MetricGroup;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells operators how the clock stands, and what came too late or was rejected. */
final class ClockMetrics {
    private static final Logger LOG = LoggerFactory.getLogger(ClockMetrics.class);

    private final List<Input> inputs;
    private final Map<Input, LateRecords> lateByInput = new EnumMap<>(Input.class);
    private final Counter[] rejectsByReason = new Counter[Reason.values().length];
    private final AtomicLongArray timeByInput = new AtomicLongArray(Input.values().length);
    private final long startedAt = System.currentTimeMillis();
    private volatile @Nullable Input waitedFor;

    @SuppressWarnings("EnumOrdinal") // The arrays are never stored.
    ClockMetrics(MetricGroup sash, List<Input> inputs, long maxDelay) {
        this.inputs = inputs;
        for (Input input : inputs) {
            MetricGroup group = sash.addGroup("input", input.label());
            group.gauge("waitedFor", (Gauge<Integer>) () -> waitedFor == input ? 1 : 0);
            if (input != Input.RULES) {
                lateByInput.put(input, new LateRecords(input, maxDelay, group));
                group.gauge("clockLag", (Gauge<Long>) () -> lag(timeByInput.get(input.ordinal())));
            }
        }
        for (Reason reason : Reason.values()) {
            rejectsByReason[reason.ordinal()] =
                    sash.addGroup("reason", reason.label()).counter("rejects");
        }
    }

    /** An input that has shown no time yet lags by as long as the job has run. */
    private long lag(long time) {
        return Math.max(0, System.currentTimeMillis() - (time == Times.START ? startedAt : time));
    }

    @SuppressWarnings("EnumOrdinal")
    void update(Clock clock) {
        for (Input input : inputs) {
            if (input != Input.RULES) {
                timeByInput.set(input.ordinal(), clock.timeOf(input));
            }
        }
        Input now = clock.waitedFor();
        if (now != null && now != waitedFor) {
            LOG.info(
                    "The clock waits for --{}, which {}.",
                    now.label(),
                    now == Input.RULES ? "is being read" : "is silent");
        }
        waitedFor = now;
        lateByInput.values().forEach(late -> late.warning.logIfDue());
    }

    void logLast() {
        lateByInput.values().forEach(late -> late.warning.logLast());
    }

    void countLate(Keyed record, long clock) {
        Objects.requireNonNull(lateByInput.get(record.input())).count(record.time(), clock);
    }

    @SuppressWarnings("EnumOrdinal")
    void countReject(Reason reason) {
        rejectsByReason[reason.ordinal()].inc();
    }
}
