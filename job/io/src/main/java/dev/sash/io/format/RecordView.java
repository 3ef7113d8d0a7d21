package dev.sash.io.format;

import dev.sash.core.bytes.Utf8;
import dev.sash.io.schema.Field;
import java.util.List;
import java.util.Map;

/** What a format knows of the record that it read last, besides the fields that it has set. */
public interface RecordView {
    /** All of the record, as a JSON object on one line. */
    Utf8 json();

    /** The values, if not empty, that it has outside the job's fields. The caller may change them. */
    Map<String, String> unread();

    /** Says that it lacks a field. */
    default String lacks(Field field) {
        return "the record has no field " + field;
    }

    /** Whether {@code 1.500} may be fifteen hundred here. */
    default boolean pointMayGroup() {
        return false;
    }

    /** The names of all records' fields, or none if they are not known, or not yet. */
    default List<String> columns() {
        return List.of();
    }
}
