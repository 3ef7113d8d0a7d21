package dev.sash.core.text;

import dev.sash.core.value.Times;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/** Reads times as epoch milliseconds, with the finer digits in {@link #nanos}. One thread at a time may use it. */
public final class TimeParser {
    /** The format that reads what needs no format, and a short number as milliseconds. */
    public static final String AUTO_MS = "auto-ms";

    public static final String EPOCH_MS = "epoch-ms";
    public static final String NAMED_FORMATS =
            "epoch-s, epoch-ms, epoch-us, epoch-ns, epoch-days, spreadsheet, auto-ms";

    private static final int LONGEST_TEXT = 200;
    private static final int LONGEST_EPOCH = 21;
    private static final int LONGEST_SHORT_NUMBER = 7;

    private final @Nullable String format;
    private final boolean shortIsMillis;
    private final @Nullable NumberedTime unit;
    private final @Nullable TimePattern pattern;
    private final ZoneId zone;
    private final @Nullable String option;
    private int nanos;

    /**
     * Makes a parser for one input.
     *
     * @param format one of {@link #NAMED_FORMATS} or a pattern; null for the spellings that need none
     * @param zone for times that name no offset
     * @param option the option that sets the format, for messages; null if there is none
     * @throws BadText if the format is no good
     */
    public TimeParser(@Nullable String format, ZoneId zone, @Nullable String option) {
        this.shortIsMillis = AUTO_MS.equalsIgnoreCase(format);
        String only = shortIsMillis ? null : format;
        this.format = only;
        this.unit = only == null ? null : NumberedTime.labelled(only);
        this.pattern = only == null || unit != null ? null : new TimePattern(only, zone);
        this.zone = zone.normalized();
        this.option = option;
    }

    /** The nanoseconds past the millisecond of the time last read: 0 to 999,999. */
    public int nanos() {
        return nanos;
    }

    /** Reads a time, or throws {@link BadText}. */
    public long parse(String text) {
        if (text.length() > LONGEST_TEXT) {
            throw BadText.of(text, "is too long for a time");
        }
        long time;
        try {
            Instant instant = read(Blanks.strip(text));
            time = instant.toEpochMilli();
            nanos = instant.get(ChronoField.NANO_OF_SECOND) % 1_000_000;
        } catch (DateTimeException e) {
            throw BadText.of(text, "is not a date and time that exists");
        } catch (ArithmeticException e) {
            throw outOfRange(text);
        }
        if (time < Times.EARLIEST || time > Times.LATEST) {
            throw outOfRange(text);
        }
        return time;
    }

    /** Reads a JSON number. Only that may have an exponent: in a spreadsheet's, digits have been lost. */
    public long parseNumber(String text) {
        if (text.indexOf('e') < 0 && text.indexOf('E') < 0) {
            return parse(text);
        }
        BigDecimal number = AmountParser.POINT.spelt(text);
        if (number == null || Math.abs(number.scale()) > LONGEST_TEXT) {
            throw outOfRange(text);
        }
        return parse(number.toPlainString());
    }

    private Instant read(String text) {
        if (pattern != null) {
            return pattern.parse(text);
        }
        int first = text.startsWith("-") ? 1 : 0;
        int point = Digits.end(text, first);
        if (point > first && (point == text.length() || isFraction(text, point))) {
            return (unit != null ? unit : unitByLength(text, first, point)).read(text, point == text.length(), zone);
        }
        if (format != null) {
            throw BadText.of(text, "is not a number, as the format " + format + " asks");
        }
        Instant common = CommonDates.read(text, zone);
        Instant time = common != null ? common : YearFirstDates.read(text, zone);
        if (time != null) {
            return time;
        }
        if (first == 0 && point > 0 && point <= 2 && point < text.length() && "/.-".indexOf(text.charAt(point)) >= 0) {
            throw refusal(
                    text, "does not begin with a four-digit year", "'dd/MM/yyyy HH:mm[:ss]' or 'M/d/yyyy H:mm[:ss]'");
        }
        throw refusal(text, "is not an ISO 8601 time, a year-first date or an epoch number", "'d MMM yyyy HH:mm'");
    }

    private NumberedTime unitByLength(String text, int first, int point) {
        int digits = point - first;
        if (digits > LONGEST_EPOCH) {
            throw outOfRange(text);
        }
        if (digits == 13 || (digits == 12 && !isLikeDateAndMinute(text))) {
            return NumberedTime.EPOCH_MS;
        }
        if (digits <= LONGEST_SHORT_NUMBER) {
            if (shortIsMillis && isWhole(text, point)) {
                return NumberedTime.EPOCH_MS;
            }
            throw refusal(
                    text,
                    "could count milliseconds or days",
                    "epoch-ms, epoch-days (days since 1970) or spreadsheet (a spreadsheet's day number)");
        }
        return switch (digits) {
            case 9, 10 -> NumberedTime.EPOCH_S;
            case 16 -> NumberedTime.EPOCH_US;
            case 19 -> NumberedTime.EPOCH_NS;
            default -> throw refusal(text, "could be more than one time", "epoch-s, epoch-ms or yyyyMMdd");
        };
    }

    /** Such as 202101291600, which as milliseconds would fall in 1976. */
    private static boolean isLikeDateAndMinute(String text) {
        return (text.startsWith("19") || text.startsWith("20"))
                && text.matches("\\d{4}(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])([01]\\d|2[0-3])[0-5]\\d");
    }

    private static boolean isWhole(String text, int point) {
        return point == text.length() || text.chars().skip(point + 1).allMatch(c -> c == '0');
    }

    /** A comma counts only after so many digits that it cannot mark thousands. */
    private static boolean isFraction(String text, int point) {
        char mark = text.charAt(point);
        return (mark == '.' || (mark == ',' && point > 4)) && Digits.end(text, point + 1) == text.length();
    }

    private BadText refusal(String text, String problem, String examples) {
        String remedy =
                option == null ? "write it like 2021-01-29T16:00:00Z" : "give " + option + ", such as " + examples;
        return BadText.of(text, problem + ": " + remedy);
    }

    private static BadText outOfRange(String text) {
        return BadText.of(text, "is outside the years 0 to 9999");
    }
}
