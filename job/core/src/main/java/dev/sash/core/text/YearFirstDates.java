package dev.sash.core.text;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads ISO 8601 and other year-first dates. A {@link DateTimeFormatter} cannot state their shape: it has no run of
 * blanks, no fraction of any length, and no leap second in a local time.
 */
final class YearFirstDates {
    private static final Pattern SEPARATED = Pattern.compile(
            """
            (?<year>\\d{4}) (?<mark>[-/.]) (?<month>\\d\\d?+) \\k<mark> (?<day>\\d\\d?+)
            (?: (?:T|_++) (?<hour>\\d\\d?+)
                (?: :(?<minute>\\d\\d) (?: :(?<second>\\d\\d) (?:[.,](?<fraction>\\d*))?+ | (?!:) ) | (?!:) )
                _*+ (?<half>[AP]M)?+ _*+
              | (?!T|_) )
            (?<utc>Z|UTC|GMT)?+
            (?: (?<sign>[-+\\u2212]) (?<hours>\\d\\d?+)
                (?: :?(?<minutes>\\d\\d) | (?![:\\d]) ) (?: :(?<seconds>\\d\\d) | (?!:) ) )?+
            (?: \\[(?<region>.*)] | (?<rest>.+) )?
            """.replace("_", Blanks.REGEX), Pattern.COMMENTS | Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final Pattern COMPACT =
            Pattern.compile("(\\d{4})(\\d{2})(\\d{2})[Tt](\\d{2})(\\d{2})(\\d{2})?(\\D.*)?");
    private static final Pattern WEEK_OR_ORDINAL = Pattern.compile("(\\d{4}-(W\\d{2}-\\d|\\d{3}))(T.*)?");

    private YearFirstDates() {}

    /**
     * Reads a date with or without a time, an offset and a region in brackets.
     *
     * @return null if the text has another shape
     * @throws DateTimeException if a part is out of range
     */
    static @Nullable Instant read(String date, ZoneId zone) {
        Matcher parts = SEPARATED.matcher(date);
        if (!parts.matches() && !parts.reset(separated(date)).matches()) {
            return null;
        }
        LocalDateTime local = local(parts);
        String sign = parts.group("sign");
        boolean utc = parts.group("utc") != null;
        boolean behind = sign != null && !sign.equals("+");
        if (behind && !utc && parts.group("minute") == null) {
            return null; // In 2021-01-29-16 or 2021-01-29 16-05, the dash is more likely a separator.
        }
        LocalTime offset = LocalTime.of(number(parts, "hours"), number(parts, "minutes"), number(parts, "seconds"));
        if (offset.getHour() > 18) {
            throw new DateTimeException("offset");
        }
        if (parts.group("rest") != null) {
            return null;
        }
        if (utc || sign != null) {
            return local.toInstant(ZoneOffset.UTC).plusSeconds(offset.toSecondOfDay() * (behind ? 1L : -1L));
        }
        String region = parts.group("region");
        return local.toInstant(LocalTimes.offset(local, region == null ? zone : ZoneId.of(region), parts.group()));
    }

    /** Spells a compact, week or ordinal date as year, month and day. */
    private static String separated(String date) {
        Matcher compact = COMPACT.matcher(date);
        if (compact.matches()) {
            return compact.replaceFirst(compact.group(6) == null ? "$1-$2-$3T$4:$5$7" : "$1-$2-$3T$4:$5:$6$7");
        }
        Matcher other = WEEK_OR_ORDINAL.matcher(date);
        if (!other.matches()) {
            return date;
        }
        DateTimeFormatter form =
                other.group(2).startsWith("W") ? DateTimeFormatter.ISO_WEEK_DATE : DateTimeFormatter.ISO_ORDINAL_DATE;
        return LocalDate.parse(other.group(1), form) + date.substring(other.end(1));
    }

    /** Epoch time has no leap second, so one counts as the second before it. 24:00 is the end of the day. */
    private static LocalDateTime local(Matcher parts) {
        int hour = number(parts, "hour");
        int minute = number(parts, "minute");
        int second = number(parts, "second");
        String fraction = parts.group("fraction");
        int nanos = fraction == null ? 0 : Integer.parseInt(fraction + "000000000", 0, 9, 10);
        String half = parts.group("half");
        if (half != null) {
            hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12
                    + (half.equalsIgnoreCase("PM") ? 12 : 0);
        }
        LocalDate date = LocalDate.of(number(parts, "year"), number(parts, "month"), number(parts, "day"));
        return hour == 24 && minute == 0 && second == 0 && nanos < 1_000_000
                ? date.plusDays(1).atTime(0, 0, 0, nanos)
                : date.atTime(hour, minute, minute == 59 && second == 60 ? 59 : second, nanos);
    }

    private static int number(Matcher parts, String name) {
        String digits = parts.group(name);
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
