package dev.sash.flink.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.core.row.Row;
import dev.sash.core.row.WindowRow;
import dev.sash.core.text.Keys;
import dev.sash.flink.spec.JobSpec;

/** Writes a job's rows. */
public abstract class RowEncoder extends Encoder<Row> {
    RowEncoder() {}

    public static RowEncoder of(JobSpec job) {
        return OutputFormat.of(job.output()).rows(job);
    }

    /** {@code key}, or {@code key|name} for a named rule's row. */
    public static byte[] kafkaKey(Row row) {
        String rule = row instanceof WindowRow window ? window.rule() : "";
        return new Keys.Named(row.key(), rule).joined().getBytes(UTF_8);
    }
}
