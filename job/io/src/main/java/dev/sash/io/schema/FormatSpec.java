package dev.sash.io.schema;

import dev.sash.core.text.TimeParser;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an input is spelt. Null or empty means that the user did not say, and the default applies.
 *
 * @param name that of a format, in lower case
 * @param columns the names for CSV with no header
 * @param delimiter a blank stands for runs of blanks
 * @param charset a name that {@code Charset.forName} knows
 * @param timeFormat a format that {@link TimeParser} knows
 * @param windowUnit the milliseconds in one of a rule's window that has no unit; 0 refuses such windows
 * @param nullWords the unquoted CSV cells that mean null; empty for none
 */
public record FormatSpec(
        @Nullable String name,
        List<String> columns,
        @Nullable Character delimiter,
        @Nullable Character decimal,
        String charset,
        @Nullable String timeFormat,
        ZoneId zone,
        long windowUnit,
        List<String> nullWords,
        @Nullable KeyFormat keyFormat,
        @Nullable KeyType keyType)
        implements Serializable {

    public static final List<String> NULL_WORDS = List.of("\\N", "NULL");
    public static final FormatSpec DEFAULTS =
            new FormatSpec(null, List.of(), null, null, "UTF-8", null, ZoneId.of("UTC"), 0, NULL_WORDS, null, null);

    public FormatSpec withTimeFormat(String other) {
        return new FormatSpec(
                name, columns, delimiter, decimal, charset, other, zone, windowUnit, nullWords, keyFormat, keyType);
    }

    /** The values of {@code --X.key-format}. Integers are big-endian, as Kafka's serializers write them. */
    public enum KeyFormat {
        TEXT,
        JSON,
        INT32,
        INT64
    }

    /** The values of {@code --X.key-type}. */
    public enum KeyType {
        TEXT,
        NUMBER
    }
}
