package dev.sash.core.row;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.value.Amount;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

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

    static <T> Column<T> text(String name, Function<T, @Nullable String> text) {
        return of(name, Type.TEXT, (row, out) -> writeNullable(text.apply(row), out, ValueWriter::text));
    }

    static <T> Column<T> time(String name, ToLongFunction<T> time) {
        return of(name, Type.TIME, (row, out) -> out.time(time.applyAsLong(row)));
    }

    static <T> Column<T> decimal(String name, Function<T, @Nullable Amount> number) {
        return of(name, Type.DECIMAL, (row, out) -> writeNullable(number.apply(row), out, ValueWriter::decimal));
    }

    static <T> Column<T> flag(String name, Predicate<T> isSet) {
        return Column.<T>of(name, Type.FLAG, (row, out) -> {
                    if (isSet.test(row)) {
                        out.flag();
                    } else {
                        out.none();
                    }
                })
                .asOptional();
    }

    static <T> Column<T> object(String name, Function<T, @Nullable Utf8> json, Supplier<List<String>> members) {
        return new Column<>(
                name,
                Type.OBJECT,
                (row, out) -> writeNullable(json.apply(row), out, ValueWriter::object),
                false,
                true,
                members);
    }

    Column<T> asOptional() {
        return new Column<>(name, type, value, true, expected, members);
    }

    Column<T> expectedIf(boolean condition) {
        return new Column<>(name, type, value, optional, condition, members);
    }

    static <V> void writeNullable(@Nullable V value, ValueWriter out, BiConsumer<ValueWriter, V> write) {
        if (value == null) {
            out.none();
        } else {
            write.accept(out, value);
        }
    }
}
