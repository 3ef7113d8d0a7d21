package dev.sash.io.source;

import dev.sash.core.record.Event;
import dev.sash.core.record.Item;
import dev.sash.core.record.Reject;
import dev.sash.core.record.Skipped;
import dev.sash.io.fetch.Chunk;
import dev.sash.io.fetch.Fatal;
import dev.sash.io.schema.FieldSpec.Role;
import dev.sash.io.schema.Schema;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.jspecify.annotations.Nullable;

/**
 * Counts one input's records in one reader, and fails a stream that gives nothing but bad ones.
 * Skipped records are not good ones, so heartbeats cannot hide a mistyped field name. They are bad
 * ones until the fields of the {@code where} have been seen.
 */
final class BadRecordGuard {
    private final Schema schema;
    private final int maxRejects;
    private final Counter recordsIn;
    private final Counter recordsSkipped;
    private final Counter flinkRecordsIn;
    private final @Nullable Counter eventsWithId;
    private boolean proven;
    private long bad;
    private long badElsewhere;
    private @Nullable String firstCause;

    BadRecordGuard(Schema schema, int maxRejects, MetricGroup metrics, Counter flinkRecordsIn) {
        this.schema = schema;
        this.maxRejects = maxRejects;
        this.flinkRecordsIn = flinkRecordsIn;
        recordsIn = metrics.counter("recordsIn");
        recordsSkipped = metrics.counter("recordsSkipped");
        eventsWithId = schema.fields().named().containsKey(Role.ID) ? metrics.counter("eventsWithId") : null;
        proven = !schema.framing().isStream(); // The start-up check has found a good record.
    }

    void count(int records) {
        recordsIn.inc(records);
        flinkRecordsIn.inc(records);
    }

    /** Whether a record, reject or skipped record travels on. */
    boolean admits(Item item, Chunk chunk) {
        if (item instanceof Skipped skipped) {
            recordsSkipped.inc();
            if (!proven && skipped.suspicion() != null) {
                countBad(skipped.suspicion());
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
        return !chunk.reread();
    }

    private void countBad(String cause) {
        if (bad++ == 0) {
            firstCause = cause;
        }
        failIfAllBad();
    }

    void learn(ReaderStatus others) {
        proven |= others.proven().contains(schema.input());
        badElsewhere = others.bad().getOrDefault(schema.input(), 0L);
        failIfAllBad();
    }

    private void failIfAllBad() {
        if (!proven && firstCause != null && bad + badElsewhere >= maxRejects) {
            throw Fatal.of("The first " + maxRejects + " records of " + schema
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
