package dev.sash.flink.encode;
import dev.sash.io.format.Encoder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.core.record.Input;
import dev.sash.core.row.Row;
import dev.sash.core.row.WindowRow;
import dev.sash.core.record.Keys;
import dev.sash.flink.spec.Approach;
import dev.sash.flink.spec.JobSpec;

/** Writes a job's rows. */
public abstract class RowEncoder extends Encoder<Row> {
    private boolean escapesKeys;

    RowEncoder() {}

    public static RowEncoder of(JobSpec job) {
        RowEncoder encoder = OutputFormat.of(job.output()).rows(job);
        // Only such rules have names, and a compound key is escaped already.
        encoder.escapesKeys = job.approach() == Approach.STATE
                && job.input(Input.RULES).isPresent()
                && job.input(Input.EVENTS).orElseThrow().fields().key().size() == 1;
        return encoder;
    }

    /** {@code key}, or {@code key|name} for a named rule's row. No two keys or rules share one. */
    public final byte[] messageKey(Row row) {
        String rule = row instanceof WindowRow window ? window.rule() : "";
        return new Keys.Named(escapesKeys ? Keys.escapeSingle(row.key()) : row.key(), rule)
                .joined()
                .getBytes(UTF_8);
    }
}
