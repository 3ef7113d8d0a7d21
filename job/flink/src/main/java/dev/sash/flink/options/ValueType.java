package dev.sash.flink.options;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A kind of value that options take.
 *
 * @param label what stands for the value in help
 * @param reader throws an exception whose message tells the user what is wrong
 * @param speller gives the one spelling of a value. Snapshots store it for fixed options, so it never changes
 * @param choices every value, if there are few
 */
record ValueType<T>(String label, Function<String, T> reader, Function<T, String> speller, List<String> choices) {
    /** A type that no fixed option can have until it gets a speller. */
    ValueType(String label, Function<String, T> reader) {
        this(label, reader, ValueType::unspelt);
    }

    ValueType(String label, Function<String, T> reader, Function<T, String> speller) {
        this(label, reader, speller, List.of());
    }

    ValueType<T> checked(Predicate<T> valid, String otherwise) {
        Function<String, T> checking = text -> {
            T value = reader.apply(text);
            require(valid.test(value), otherwise + ", but is '" + text + "'");
            return value;
        };
        return new ValueType<>(label, checking, speller, choices);
    }

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    private static String unspelt(Object value) {
        throw new IllegalStateException("A fixed option needs storedAs, or a type with a speller");
    }
}
