package dev.sash.flink.options;

import dev.sash.core.aggregate.Aggregate;
import dev.sash.core.text.Durations;
import dev.sash.core.text.TimeParser;
import dev.sash.core.value.Labels;
import dev.sash.core.value.Times;
import dev.sash.flink.options.Option.Syntax;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.flink.configuration.MemorySize;

/** The kinds of value that options take, but for {@link Locations}. */
final class Syntaxes {
    static final Syntax<Long> SIGNED_DURATION = new Syntax<>("DURATION", Durations::parse);
    static final Syntax<Long> DURATION = checked(SIGNED_DURATION, millis -> millis >= 0, "cannot be negative");
    static final Syntax<Long> LENGTH = checked(SIGNED_DURATION, millis -> millis > 0, "must be longer than 0");
    static final Syntax<Long> TTL = new Syntax<>(
            "DURATION",
            text -> text.equals("never") ? Times.FOREVER : LENGTH.reader().apply(text));
    static final Syntax<Long> UNIT = oneOf(List.of("ms", "s", "min", "h", "d"), unit -> Durations.parse("1" + unit));
    static final Syntax<Long> SIZE = new Syntax<>("SIZE", Syntaxes::size);
    static final Syntax<Integer> COUNT = new Syntax<>("N", Syntaxes::count);

    static final Syntax<String> FIELD = new Syntax<>("FIELD", String::strip);
    static final Syntax<List<String>> FIELDS = new Syntax<>("FIELD,...", Syntaxes::names);
    static final Syntax<List<Aggregate>> AGGREGATES = new Syntax<>(
            "NAME,...",
            text -> names(text).stream().map(choice(Aggregate.class).reader()).toList());
    static final Syntax<String> NAME = checked(
            new Syntax<>("NAME", text -> text),
            text -> text.matches("[A-Za-z0-9._-]{1,200}"),
            "takes up to 200 letters, digits, '.', '_' and '-'");

    static final Syntax<Character> DELIMITER = new Syntax<>("CHAR", Syntaxes::delimiter);
    static final Syntax<Character> DECIMAL = new Syntax<>("CHAR", Syntaxes::decimal);
    static final Syntax<List<String>> NULL_WORDS =
            new Syntax<>("WORD,...", text -> text.equals("none") ? List.of() : names(text));
    static final Syntax<String> CHARSET = new Syntax<>("CHARSET", Syntaxes::charset);
    static final Syntax<String> TIME_FORMAT = new Syntax<>("FORMAT", Syntaxes::timeFormat);
    static final Syntax<ZoneId> ZONE = new Syntax<>("ZONE", Syntaxes::zone);

    private Syntaxes() {}

    static <E extends Enum<E>> Syntax<E> choice(Class<E> type) {
        List<E> constants = List.of(type.getEnumConstants());
        List<String> labels = constants.stream().map(Labels::of).toList();
        return oneOf(labels, label -> constants.get(labels.indexOf(label)));
    }

    /** A choice of two, which reads as whether it is the second. */
    static Syntax<Boolean> either(String first, String second) {
        return oneOf(List.of(first, second), second::equals);
    }

    static <T> Syntax<T> oneOf(List<String> choices, Function<String, T> meaning) {
        Function<String, T> reader = text -> {
            String choice = text.toLowerCase(Locale.ROOT);
            require(choices.contains(choice), "'" + text + "' is not one of " + Labels.anyOf(choices));
            return meaning.apply(choice);
        };
        return new Syntax<>(String.join("|", choices), reader, choices);
    }

    private static <T> Syntax<T> checked(Syntax<T> syntax, Predicate<T> valid, String otherwise) {
        return new Syntax<>(syntax.label(), text -> {
            T value = syntax.reader().apply(text);
            require(valid.test(value), otherwise + ", but is '" + text + "'");
            return value;
        });
    }

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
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
