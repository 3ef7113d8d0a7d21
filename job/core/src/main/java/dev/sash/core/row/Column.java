package dev.sash.core.row;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * One field of what a job writes.
 *
 * @param value makes exactly one call of the writer
 * @param optional whether a format that names its fields leaves this one out, where it has no value
 * @param expected whether this job can give it a value, so that a table needs a column for it
 * @param members an object's fields, or none if they are not known before the records are read. It may read files
 */
public record Column<T>(
        String name,
        Type type,
        BiConsumer<T, ValueWriter> value,
        boolean optional,
        boolean expected,
        Supplier<List<String>> members) {
    public enum Type {
        TEXT,
        TIME,
        DECIMAL,
        FLAG,
        OBJECT
    }

    static <T> Column<T> of(String name, Type type, BiConsumer<T, ValueWriter> value) {
        return new Column<>(name, type, value, false, true, List::of);
    }

    Column<T> withMembers(Supplier<List<String>> names) {
        return new Column<>(name, type, value, optional, expected, names);
    }

    Column<T> asOptional() {
        return new Column<>(name, type, value, true, expected, members);
    }

    Column<T> expectedIf(boolean condition) {
        return new Column<>(name, type, value, optional, condition, members);
    }
}
