package dev.sash.flink.spec;

import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an input is spelt. Null or empty means that the user did not say, and the default applies.
 *
 * @param columns the names for CSV with no header
 * @param delimiter a blank stands for runs of blanks
 * @param charset a name that {@code Charset.forName} knows
 * @param timeFormat {@code epoch-s}, {@code epoch-ms}, {@code epoch-us}, {@code epoch-ns} or a pattern
 * @param windowUnit the milliseconds in one of a rule's window that has no unit; 0 refuses such windows
 */
public record FormatSpec(
        @Nullable Syntax syntax,
        List<String> columns,
        @Nullable Character delimiter,
        @Nullable Character decimal,
        String charset,
        @Nullable String timeFormat,
        ZoneId zone,
        long windowUnit)
        implements Serializable {

    public static final FormatSpec DEFAULTS =
            new FormatSpec(null, List.of(), null, null, "UTF-8", null, ZoneId.of("UTC"), 0);

    /** The values of {@code --X.format}. */
    public enum Syntax {
        CSV(true),
        JSON(false, ".json", ".jsonl", ".ndjson");

        private final boolean hasColumns;

        @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
        private final List<String> endings;

        Syntax(boolean hasColumns, String... endings) {
            this.hasColumns = hasColumns;
            this.endings = List.of(endings);
        }

        /** Whether its records are rows of delimited columns. */
        public boolean hasColumns() {
            return hasColumns;
        }

        /** The endings that choose it for a file. A file with none of any is CSV. */
        public List<String> endings() {
            return endings;
        }

        /** That of a topic or a socket, unless the user names another. */
        public static Syntax ofStream(Location location) {
            return location instanceof Location.Kafka ? JSON : CSV;
        }
    }
}
