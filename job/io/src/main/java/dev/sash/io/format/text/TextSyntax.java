package dev.sash.io.format.text;

import dev.sash.io.format.RecordView;
import dev.sash.io.schema.BadRecord;

/** Finds the job's fields in the text of a record. */
public interface TextSyntax extends RecordView {
    /**
     * Sets or clears each field that the syntax was made with.
     *
     * @return false if the text is no record, as a header is not
     * @throws BadRecord if it is malformed
     */
    boolean read(RawRecord raw);

    /** Called at the end of a file. */
    default void finish() {}
}
