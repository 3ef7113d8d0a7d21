package dev.sash.core.text;

import dev.sash.core.value.Labels;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** What a time that is a number counts. A number of days names a local date, and its fraction the time of day. */
enum NumberedTime {
    EPOCH_S(ChronoUnit.SECONDS),
    EPOCH_MS(ChronoUnit.MILLIS),
    EPOCH_US(ChronoUnit.MICROS),
    EPOCH_NS(ChronoUnit.NANOS),
    EPOCH_DAYS(ChronoUnit.DAYS),
    SPREADSHEET(ChronoUnit.DAYS);

    private static final int NANO_DIGITS = 6;
    private static final LocalDate SPREADSHEET_DAY_ZERO = LocalDate.of(1899, 12, 30);

    /** Excel counts a 29 February 1900 and other spreadsheets do not, so they agree only from here on. */
    private static final LocalDateTime SPREADSHEETS_AGREE = LocalDateTime.of(1900, 3, 1, 0, 0);

    private final ChronoUnit unit;

    NumberedTime(ChronoUnit unit) {
        this.unit = unit;
    }

    static @Nullable NumberedTime labelled(String label) {
        for (NumberedTime each : values()) {
            if (Labels.of(each).equalsIgnoreCase(label)) {
                return each;
            }
        }
        return null;
    }

    /**
     * Reads digits, with perhaps a minus and a fraction. An epoch number is rounded down to its nanosecond.
     *
     * @throws ArithmeticException if its milliseconds do not fit a long
     */
    Instant read(String number, boolean isWhole, ZoneId zone) {
        if (isWhole && unit != ChronoUnit.DAYS && number.charAt(0) != '-' && surelyFits(number)) {
            long count = 0;
            for (int i = 0; i < number.length(); i++) {
                count = count * 10 + (number.charAt(i) - '0'); // Long.parseLong would check each digit again.
            }
            return this == EPOCH_MS ? Instant.ofEpochMilli(count) : Instant.EPOCH.plus(count, unit);
        }
        BigDecimal millis = new BigDecimal(number.replace(',', '.'))
                .multiply(BigDecimal.valueOf(unit.getDuration().toNanos(), NANO_DIGITS));
        if (unit == ChronoUnit.DAYS) {
            // The nearest millisecond, since a decimal fraction of a day cannot spell most seconds exactly.
            return afterDayZero(millis.setScale(0, RoundingMode.HALF_EVEN).longValueExact(), zone, number);
        }
        BigDecimal whole = millis.setScale(0, RoundingMode.FLOOR);
        return Instant.ofEpochMilli(whole.longValueExact())
                .plusNanos(millis.subtract(whole).movePointRight(NANO_DIGITS).longValue());
    }

    /** Whether it is within the range of both a long and an {@link Instant}. */
    private boolean surelyFits(String number) {
        return number.length() <= (this == EPOCH_S ? 16 : 19) && (number.length() < 19 || number.charAt(0) < '9');
    }

    private Instant afterDayZero(long millis, ZoneId zone, String number) {
        LocalDate dayZero = this == SPREADSHEET ? SPREADSHEET_DAY_ZERO : LocalDate.EPOCH;
        LocalDateTime local = dayZero.atStartOfDay().plus(millis, ChronoUnit.MILLIS);
        if (this == SPREADSHEET && local.isBefore(SPREADSHEETS_AGREE)) {
            throw BadText.of(number, "is before March 1900, where spreadsheets number their days differently");
        }
        return local.toInstant(LocalTimes.offset(local, zone, number));
    }
}
