package dev.sash.io.format.text;
import dev.sash.io.schema.BadRecord;
import dev.sash.io.schema.Field;

import java.util.Map;

/** CSV or JSON: finds the job's fields in the text of a record. */
interface TextSyntax {
    /**
     * Sets or clears each field that the syntax was made with.
     *
     * @return false if the text is no record, as a header is not
     * @throws BadRecord if it is malformed
     */
    boolean read(RawRecord raw);

    /** All of the record last read, as a JSON object on one line. */
    String json(RawRecord raw);

    /** The values, if not empty, that the record last read has outside the job's fields. The caller may change them. */
    Map<String, String> unread(RawRecord raw);

    /** Says that the record last read lacks a field. */
    String lacks(Field field);

    /** Whether {@code 1.500} may be fifteen hundred here. */
    default boolean pointMayGroup() {
        return false;
    }
}
