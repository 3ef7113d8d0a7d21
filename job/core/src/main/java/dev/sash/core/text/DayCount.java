package dev.sash.core.text;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** A number of days, which names a local date. Its fraction is the time of day. */
enum DayCount {
    EPOCH_DAYS("epoch-days", 1970, 1, 1),
    SPREADSHEET("spreadsheet", 1899, 12, 30);

    private static final BigDecimal DAY = BigDecimal.valueOf(86_400_000);

    /** Excel counts a 29 February 1900 and other spreadsheets do not, so they agree only from here on. */
    private static final LocalDateTime SPREADSHEETS_AGREE = LocalDateTime.of(1900, 3, 1, 0, 0);

    private final String label;
    private final LocalDate dayZero;

    DayCount(String label, int year, int month, int day) {
        this.label = label;
        this.dayZero = LocalDate.of(year, month, day);
    }

    static @Nullable DayCount labelled(String label) {
        for (DayCount count : values()) {
            if (count.label.equalsIgnoreCase(label)) {
                return count;
            }
        }
        return null;
    }

    /**
     * The nearest millisecond, since a decimal fraction of a day cannot spell most seconds exactly.
     *
     * @throws ArithmeticException if it does not fit a long
     */
    long millis(String number, ZoneId zone) {
        long sinceDayZero = new BigDecimal(number.replace(',', '.'))
                .multiply(DAY)
                .setScale(0, RoundingMode.HALF_EVEN)
                .longValueExact();
        LocalDateTime local = dayZero.atStartOfDay().plus(sinceDayZero, ChronoUnit.MILLIS);
        if (this == SPREADSHEET && local.isBefore(SPREADSHEETS_AGREE)) {
            throw BadText.of(number, "is before March 1900, where spreadsheets number their days differently");
        }
        return local.toInstant(LocalTimes.offset(local, zone, number)).toEpochMilli();
    }
}
