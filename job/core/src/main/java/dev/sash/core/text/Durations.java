package dev.sash.core.text;

import dev.sash.core.value.Times;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations in milliseconds, spelt as Flink spells them ({@code 90s}, {@code 2 h}, {@code PT5M}), with a sign. */
public final class Durations {
    private static final int LONGEST_TEXT = 64;
    private static final int NANO_DIGITS = 6;
    private static final String EXAMPLES = "such as 500ms, 90s, 15min, 2h, 30d or PT5M";
    private static final Pattern NUMBER_AND_UNIT = Pattern.compile("([+-]?\\d+(?:\\.\\d+)?) ?(\\p{L}*)");
    private static final Pattern LIKE_THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2}\\.\\d{3}");
    private static final Pattern MONTHS =
            Pattern.compile("[+-]?(?:\\d+(?:\\.\\d+)? ?(?:M|(?i:mo|mons?|months?))|(?i:P\\d+M))");

    private Durations() {}

    /**
     * Reads a duration. Only zero may go without a unit.
     *
     * @throws BadText if it is none, is not whole milliseconds, or is longer than {@link Times#LONGEST}
     */
    public static long parse(String text) {
        return parse(text, 0, "give one, " + EXAMPLES);
    }

    /**
     * Reads a duration that may be a bare number.
     *
     * @param bareUnit the milliseconds in one of a bare number, or 0 to refuse it
     * @param remedy what the refusal of a bare number advises
     */
    public static long parse(String text, long bareUnit, String remedy) {
        String plain = Blanks.squeeze(text).replace('\u2212', '-');
        if (plain.length() > LONGEST_TEXT) {
            throw notADuration(text);
        }
        if (MONTHS.matcher(plain).matches()) {
            throw BadText.of(text, "reads as months, which have no fixed length: write days (30d) or minutes (1min)");
        }
        Matcher parts = NUMBER_AND_UNIT.matcher(plain);
        if (!parts.matches()) {
            return whole(isoMillis(plain), text);
        }
        BigDecimal number = new BigDecimal(parts.group(1));
        if (LIKE_THOUSANDS.matcher(parts.group(1)).matches()) {
            throw BadText.of(text, "could have a decimal point or a thousands mark: write it as a whole number");
        }
        if (!parts.group(2).isEmpty()) {
            return whole(number.multiply(millisIn(parts.group(2), text)), text);
        }
        if (bareUnit == 0 && number.signum() != 0) {
            throw BadText.of(text, "has no unit: " + remedy);
        }
        return whole(number.multiply(BigDecimal.valueOf(bareUnit)), text);
    }

    /** The one spelling of a duration, in the longest unit that divides it: {@code 1min} for 60,000. */
    public static String format(long millis) {
        for (String unit : List.of("d", "h", "min", "s")) {
            long length = millisIn(unit, unit).longValue();
            if (millis != 0 && millis % length == 0) {
                return millis / length + unit;
            }
        }
        return millis == 0 ? "0s" : millis + "ms";
    }

    private static BigDecimal millisIn(String name, String text) {
        String lower = name.toLowerCase(Locale.ROOT);
        boolean plural = lower.length() > 3 && lower.endsWith("s");
        ChronoUnit unit = switch (plural ? lower.substring(0, lower.length() - 1) : lower) {
            case "d", "day" -> ChronoUnit.DAYS;
            case "h", "hr", "hrs", "hour" -> ChronoUnit.HOURS;
            case "m", "min", "minute" -> ChronoUnit.MINUTES;
            case "s", "sec", "second" -> ChronoUnit.SECONDS;
            case "ms", "milli", "millisecond" -> ChronoUnit.MILLIS;
            case "µs", "us", "micro", "microsecond" -> ChronoUnit.MICROS;
            case "ns", "nano", "nanosecond" -> ChronoUnit.NANOS;
            default -> throw BadText.of(text, "has an unknown unit: use ms, s, min, h or d");
        };
        return BigDecimal.valueOf(unit.getDuration().toNanos(), NANO_DIGITS);
    }

    private static BigDecimal isoMillis(String text) {
        try {
            Duration duration = Duration.parse(text);
            return BigDecimal.valueOf(duration.getSeconds(), -3)
                    .add(BigDecimal.valueOf(duration.getNano(), NANO_DIGITS));
        } catch (DateTimeParseException | ArithmeticException e) {
            throw notADuration(text);
        }
    }

    private static long whole(BigDecimal millis, String text) {
        if (millis.abs().compareTo(BigDecimal.valueOf(Times.LONGEST)) > 0) {
            throw BadText.of(text, "is longer than a thousand years");
        }
        if (millis.stripTrailingZeros().scale() > 0) {
            throw BadText.of(text, "is not a whole number of milliseconds");
        }
        return millis.longValue();
    }

    private static BadText notADuration(String text) {
        return BadText.of(text, "is not a duration, " + EXAMPLES);
    }
}
