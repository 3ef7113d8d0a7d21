package dev.sash.io.format;

import dev.sash.core.row.RowSchema;

/** A format that rows and rejects can be written in. */
public interface OutputFormat extends Format {
    <T> Encoder<T> encoder(RowSchema<T> schema);
}
