package dev.sash.core.text;

import static dev.sash.core.text.Digits.isDigit;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads ISO 8601 and other year-first dates, many times faster than a {@link DateTimeFormatter}. */
final class DateScanner {
    static final long NO_DATE = Long.MIN_VALUE;

    private static final long DAY = 86_400_000;
    private static final int MISSING = -1;
    private static final Pattern COMPACT =
            Pattern.compile("(\\d{4})(\\d{2})(\\d{2})[Tt](\\d{2})(\\d{2})(\\d{2})?(\\D.*)?");
    private static final Pattern WEEK_OR_ORDINAL = Pattern.compile("(\\d{4}-(W\\d{2}-\\d|\\d{3}))(T.*)?");

    private final ZoneId zone;
    private String text = "";
    private int at;
    private boolean hasMinutes;
    private int nanos;

    DateScanner(ZoneId zone) {
        this.zone = zone.normalized();
    }

    /**
     * Reads a date with or without a time and an offset.
     *
     * @return {@link #NO_DATE} if the text has another shape
     * @throws DateTimeException if a part is out of range
     */
    long scan(String date) {
        long time = scanSeparated(date);
        if (time != NO_DATE) {
            return time;
        }
        Matcher compact = COMPACT.matcher(date);
        if (compact.matches()) {
            return scanSeparated(
                    compact.replaceFirst(compact.group(6) == null ? "$1-$2-$3T$4:$5$7" : "$1-$2-$3T$4:$5:$6$7"));
        }
        Matcher other = WEEK_OR_ORDINAL.matcher(date);
        if (other.matches()) {
            DateTimeFormatter form = other.group(2).startsWith("W")
                    ? DateTimeFormatter.ISO_WEEK_DATE
                    : DateTimeFormatter.ISO_ORDINAL_DATE;
            return scanSeparated(LocalDate.parse(other.group(1), form) + date.substring(other.end(1)));
        }
        return NO_DATE;
    }

    /** The nanoseconds past the millisecond of the time last scanned. */
    int nanos() {
        return nanos;
    }

    private long scanSeparated(String date) {
        text = date;
        at = 0;
        hasMinutes = false;
        nanos = 0;
        int year = number(4, 4);
        char separator = peek();
        if (year == MISSING || !(take('-') || take('/') || take('.'))) {
            return NO_DATE;
        }
        int month = number(1, 2);
        int day = take(separator) ? number(1, 2) : MISSING;
        if (month == MISSING || day == MISSING) {
            return NO_DATE;
        }
        long clock = take('T') || take('t') || takeBlanks() ? timeOfDay() : 0;
        if (clock == MISSING) {
            return NO_DATE;
        }
        return placed(LocalDate.of(year, month, day).toEpochDay() * DAY + clock);
    }

    private long timeOfDay() {
        int hour = number(1, 2);
        hasMinutes = take(':');
        int minute = hasMinutes ? number(2, 2) : 0;
        int second = 0;
        int millis = 0;
        if (take(':')) {
            second = number(2, 2);
            millis = take('.') || take(',') ? fraction() : 0;
        }
        if (hour == MISSING || minute == MISSING || second == MISSING) {
            return MISSING;
        }
        takeBlanks();
        boolean afternoon = takeWord("PM");
        if (afternoon || takeWord("AM")) {
            if (hour < 1 || hour > 12) {
                throw new DateTimeException("hour");
            }
            hour = hour % 12 + (afternoon ? 12 : 0);
            takeBlanks();
        }
        // Epoch time has no leap second, so one counts as the second before it. 24:00 is the end of the day.
        long clock = ((hour * 60L + minute) * 60 + Math.min(second, 59)) * 1000 + millis;
        if (minute > 59 || second > (minute == 59 ? 60 : 59) || clock > DAY) {
            throw new DateTimeException("time of day");
        }
        return clock;
    }

    private int fraction() {
        int millis = 0;
        for (int weight = 100; weight > 0 && isDigit(peek()); weight /= 10) {
            millis += (text.charAt(at++) - '0') * weight;
        }
        for (int weight = 100_000; isDigit(peek()); weight /= 10) {
            nanos += (text.charAt(at++) - '0') * weight;
        }
        return millis;
    }

    /** Applies what follows the time: an offset, a region in brackets, both or nothing. */
    private long placed(long local) {
        boolean utc = take('Z') || take('z') || takeWord("UTC") || takeWord("GMT");
        int sign = take('+') ? 1 : take('-') || take('\u2212') ? -1 : 0;
        if (sign < 0 && !hasMinutes && !utc) {
            return NO_DATE; // In 2021-01-29-16 or 2021-01-29 16-05, the dash is more likely a separator.
        }
        int seconds = sign == 0 ? 0 : offsetSeconds();
        boolean region = peek() == '[' && text.endsWith("]");
        if (seconds == MISSING || (at < text.length() && !region)) {
            return NO_DATE;
        }
        if (utc || sign != 0) {
            return local - 1000L * sign * seconds;
        }
        ZoneId place = region ? ZoneId.of(text.substring(at + 1, text.length() - 1)) : zone;
        ZoneOffset offset = place instanceof ZoneOffset fixed
                ? fixed
                : LocalTimes.offset(
                        LocalDateTime.ofEpochSecond(Math.floorDiv(local, 1000), 0, ZoneOffset.UTC), place, text);
        return local - offset.getTotalSeconds() * 1000L;
    }

    private int offsetSeconds() {
        int hours = number(1, 2);
        int minutes = take(':') || isDigit(peek()) ? number(2, 2) : 0;
        int seconds = take(':') ? number(2, 2) : 0;
        if (hours == MISSING || minutes == MISSING || seconds == MISSING) {
            return MISSING;
        }
        if (hours > 18 || minutes > 59 || seconds > 59) {
            throw new DateTimeException("offset");
        }
        return (hours * 60 + minutes) * 60 + seconds;
    }

    private int number(int fewestDigits, int mostDigits) {
        int value = 0;
        int from = at;
        while (at - from < mostDigits && isDigit(peek())) {
            value = value * 10 + (text.charAt(at++) - '0');
        }
        return at - from < fewestDigits ? MISSING : value;
    }

    private char peek() {
        return at < text.length() ? text.charAt(at) : '\uFFFF';
    }

    private boolean take(char expected) {
        if (peek() != expected) {
            return false;
        }
        at++;
        return true;
    }

    private boolean takeBlanks() {
        int from = at;
        while (at < text.length() && Blanks.isBlank(text.charAt(at))) {
            at++;
        }
        return at > from;
    }

    private boolean takeWord(String word) {
        if (at + word.length() > text.length() || !text.regionMatches(true, at, word, 0, word.length())) {
            return false;
        }
        at += word.length();
        return true;
    }
}
