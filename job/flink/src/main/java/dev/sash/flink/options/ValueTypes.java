package dev.sash.flink.options;

import static dev.sash.flink.options.ValueType.require;

import dev.sash.core.aggregate.Aggregator;
import dev.sash.core.aggregate.Aggregators;
import dev.sash.core.text.Durations;
import dev.sash.core.text.TimeParser;
import dev.sash.core.value.Labels;
import dev.sash.core.value.Times;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.apache.flink.configuration.MemorySize;

/** The kinds of value that options take, but for {@link Locations}. */
final class ValueTypes {
    static final ValueType<Long> SIGNED_DURATION = new ValueType<>("DURATION", Durations::parse, Durations::format);
    static final ValueType<Long> DURATION = SIGNED_DURATION.checked(millis -> millis >= 0, "cannot be negative");
    static final ValueType<Long> LENGTH = SIGNED_DURATION.checked(millis -> millis > 0, "must be longer than 0");
    static final ValueType<Long> TTL = new ValueType<>(
            "DURATION",
            text -> text.equals("never") ? Times.FOREVER : LENGTH.reader().apply(text),
            millis -> millis == Times.FOREVER ? "never" : Durations.format(millis));
    static final ValueType<Long> UNIT = oneOf(List.of("ms", "s", "min", "h", "d"), unit -> Durations.parse("1" + unit));
    static final ValueType<Long> SIZE = new ValueType<>("SIZE", ValueTypes::size);
    static final ValueType<Integer> COUNT = new ValueType<>("N", ValueTypes::count);

    static final ValueType<String> FIELD = new ValueType<>("FIELD", String::strip, name -> name);
    static final ValueType<List<String>> FIELDS =
            new ValueType<>("FIELD,...", ValueTypes::names, names -> String.join(",", names));
    private static final ValueType<Aggregator> AGGREGATE =
            oneOf(Aggregators.labels(), label -> Objects.requireNonNull(Aggregators.labelled(label)));
    static final ValueType<List<Aggregator>> AGGREGATES = new ValueType<>(
            "NAME,...", text -> names(text).stream().map(AGGREGATE.reader()).toList());
    static final ValueType<String> NAME = new ValueType<String>("NAME", text -> text)
            .checked(
                    text -> text.matches("[A-Za-z0-9._-]{1,200}"), "takes up to 200 letters, digits, '.', '_' and '-'");

    static final ValueType<Character> DELIMITER = new ValueType<>("CHAR", ValueTypes::delimiter);
    static final ValueType<Character> DECIMAL = new ValueType<>("CHAR", ValueTypes::decimal);
    static final ValueType<List<String>> NULL_WORDS =
            new ValueType<>("WORD,...", text -> text.equals("none") ? List.of() : names(text));
    static final ValueType<String> CHARSET = new ValueType<>("CHARSET", ValueTypes::charset);
    static final ValueType<String> TIME_FORMAT = new ValueType<>("FORMAT", ValueTypes::timeFormat);
    static final ValueType<ZoneId> ZONE = new ValueType<>("ZONE", ValueTypes::zone);

    private ValueTypes() {}

    static <E extends Enum<E>> ValueType<E> choice(Class<E> type) {
        List<E> constants = List.of(type.getEnumConstants());
        List<String> labels = constants.stream().map(Labels::of).toList();
        return oneOf(labels, label -> constants.get(labels.indexOf(label)));
    }

    /** A choice of two, which reads as whether it is the second. */
    static ValueType<Boolean> either(String first, String second) {
        return oneOf(List.of(first, second), second::equals);
    }

    static <T> ValueType<T> oneOf(List<String> choices, Function<String, T> meaning) {
        Function<String, T> reader = text -> {
            String choice = text.toLowerCase(Locale.ROOT);
            require(choices.contains(choice), "'" + text + "' is not one of " + Labels.anyOf(choices));
            return meaning.apply(choice);
        };
        Function<T, String> speller =
                value -> choices.get(choices.stream().map(meaning).toList().indexOf(value));
        return new ValueType<>(String.join("|", choices), reader, speller, choices);
    }

    private static List<String> names(String text) {
        List<String> names =
                Arrays.stream(text.split(",", -1)).map(String::strip).toList();
        require(!names.contains(""), "'" + text + "' has an empty name");
        require(names.stream().distinct().count() == names.size(), "'" + text + "' has a name twice");
        return names;
    }

    private static long size(String text) {
        require(text.matches("[1-9]\\d*\\s*[A-Za-z]+"), "'" + text + "' is not a size such as 64kb, 256mb or 2gb");
        return MemorySize.parseBytes(text);
    }

    private static int count(String text) {
        require(text.matches("[1-9]\\d{0,8}"), "'" + text + "' is not a whole number from 1 to 999999999");
        return Integer.parseInt(text);
    }

    private static char delimiter(String text) {
        return switch (text) {
            case "tab", "\\t" -> '\t';
            case "space" -> ' ';
            default -> {
                require(text.matches("[^\"\r\n]") && text.length() == 1, "takes one character, 'tab' or 'space'");
                yield text.charAt(0);
            }
        };
    }

    private static char decimal(String text) {
        return switch (text) {
            case ".", "point" -> '.';
            case ",", "comma" -> ',';
            default -> throw new IllegalArgumentException("takes '.' or ','");
        };
    }

    private static String charset(String text) {
        try {
            return Charset.forName(text).name();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("'" + text + "' is not a charset such as windows-1252 or UTF-16", e);
        }
    }

    private static String timeFormat(String text) {
        TimeParser unused = new TimeParser(text, ZoneOffset.UTC, null);
        return text;
    }

    private static ZoneId zone(String text) {
        try {
            return ZoneId.of(text);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("'" + text + "' is not a zone such as Europe/Berlin or +08:00", e);
        }
    }
}
