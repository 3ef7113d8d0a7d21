package dev.sash.io.source;
import dev.sash.io.fetch.Fatal;
import dev.sash.io.fetch.Chunk;

import dev.sash.core.record.Event;
import dev.sash.core.record.Item;
import dev.sash.core.record.Reject;
import dev.sash.core.record.Skipped;
import dev.sash.io.schema.FieldSpec.Role;
import dev.sash.io.connector.InputSpec;
import dev.sash.flink.spec.Location;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.jspecify.annotations.Nullable;

/**
 * Counts one input's records in one reader, and fails a stream that gives nothing but bad ones.
 * Skipped records are not good ones, so heartbeats cannot hide a mistyped field name. They are bad
 * ones until the fields of the {@code where} have been seen.
 */
final class BadRecordGuard {
    private final InputSpec spec;
    private final int maxRejects;
    private final Counter recordsIn;
    private final Counter recordsSkipped;
    private final Counter flinkRecordsIn;
    private final @Nullable Counter eventsWithId;
    private boolean proven;
    private long bad;
    private long badElsewhere;
    private @Nullable String firstCause;

    BadRecordGuard(InputSpec spec, int maxRejects, MetricGroup metrics, Counter flinkRecordsIn) {
        this.spec = spec;
        this.maxRejects = maxRejects;
        this.flinkRecordsIn = flinkRecordsIn;
        recordsIn = metrics.counter("recordsIn");
        recordsSkipped = metrics.counter("recordsSkipped");
        eventsWithId = spec.fields().named().containsKey(Role.ID) ? metrics.counter("eventsWithId") : null;
        proven = spec.location() instanceof Location.File; // The start-up check has found a good record.
    }

    void count(int records) {
        recordsIn.inc(records);
        flinkRecordsIn.inc(records);
    }

    /** Whether a record, reject or skipped record travels on. */
    boolean admits(Item item, Chunk chunk) {
        if (item instanceof Skipped) {
            recordsSkipped.inc();
            String doubt = chunk.doubt();
            if (!proven && doubt != null) {
                countBad(doubt);
            }
            return false;
        }
        if (!(item instanceof Reject reject)) {
            if (eventsWithId != null && item instanceof Event event && event.id() != null) {
                eventsWithId.inc();
            }
            proven = true;
            return true;
        }
        if (!proven) {
            countBad(reject.position() + ": " + reject.message());
        }
        return !chunk.again();
    }

    private void countBad(String cause) {
        if (bad++ == 0) {
            firstCause = cause;
        }
        failIfAllBad();
    }

    void learn(ReaderStatus others) {
        proven |= others.proven().contains(spec.input());
        badElsewhere = others.bad().getOrDefault(spec.input(), 0L);
        failIfAllBad();
    }

    private void failIfAllBad() {
        if (!proven && firstCause != null && bad + badElsewhere >= maxRejects) {
            throw Fatal.of(
                    "The first " + maxRejects + " records of --" + spec.input().label() + " " + spec.location()
                            + " were all bad (--max-rejects). The first, at " + firstCause);
        }
    }

    boolean isProven() {
        return proven;
    }

    /** The number of bad records, if there has been no good one. */
    long badOnly() {
        return proven ? 0 : bad;
    }
}
