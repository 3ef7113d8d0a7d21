package dev.sash.core.text;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * The fast path of {@link YearFirstDates}: {@code yyyy-MM-dd}, perhaps with {@code [T ]HH:mm[:ss[.fraction]]} and then
 * {@code Z}, {@code UTC}, {@code +HH}, {@code +HHmm} or {@code +HH:mm}. The date may have slashes or points.
 */
final class CommonDates {
    private static final int DATE_END = 10;
    private static final int MINUTES_END = 16;
    private static final int SECONDS_END = 19;
    private static final int NANOS_END = 29;

    private CommonDates() {}

    /** Null for any other shape, and for 24:00, a leap second or an offset of 18 hours. */
    static @Nullable Instant read(String text, ZoneId zone) {
        int end = text.length() == DATE_END ? DATE_END : isAt(':', text, MINUTES_END) ? SECONDS_END : MINUTES_END;
        if (text.length() < end) {
            return null;
        }
        int century = pair(text, 0);
        int year = pair(text, 2);
        char mark = isAt('/', text, 4) || isAt('.', text, 4) ? text.charAt(4) : '-';
        int month = pairAfter(mark, text, 4);
        int day = pairAfter(mark, text, 7);
        int hour = end == DATE_END ? 0 : pairAfter(isAt(' ', text, DATE_END) ? ' ' : 'T', text, DATE_END);
        int minute = end == DATE_END ? 0 : pairAfter(':', text, 13);
        int second = end == SECONDS_END ? pair(text, 17) : 0;
        int nanos = 0;
        if (end == SECONDS_END && (isAt('.', text, end) || isAt(',', text, end))) {
            end = Digits.end(text, end + 1);
            for (int at = SECONDS_END + 1; at < NANOS_END; at++) {
                nanos = nanos * 10 + (at < end ? text.charAt(at) - '0' : 0);
            }
        }
        ZoneOffset offset = offset(text, end);
        boolean hasShape = (century | year | month | day | hour | minute | second) >= 0
                && (offset != null || end == text.length());
        if (!hasShape || hour > 23 || second > 59) {
            return null;
        }
        LocalDateTime local = LocalDateTime.of(century * 100 + year, month, day, hour, minute, second, nanos);
        return local.toInstant(offset != null ? offset : LocalTimes.offset(local, zone, text));
    }

    private static @Nullable ZoneOffset offset(String text, int from) {
        int length = text.length() - from;
        if (length != 3 && length != 5 && length != 6) {
            boolean utc = length == 1 ? isAt('Z', text, from) : length == 4 && text.endsWith(" UTC");
            return utc ? ZoneOffset.UTC : null;
        }
        int sign = isAt('-', text, from) ? -1 : 1;
        int hours = pairAfter(sign < 0 ? '-' : '+', text, from);
        int minutes = length == 3 ? 0 : length == 5 ? pair(text, from + 3) : pairAfter(':', text, from + 3);
        return (hours | minutes) < 0 || hours > 17 || minutes > 59
                ? null
                : ZoneOffset.ofHoursMinutes(sign * hours, sign * minutes);
    }

    private static boolean isAt(char mark, String text, int at) {
        return at < text.length() && text.charAt(at) == mark;
    }

    private static int pairAfter(char mark, String text, int at) {
        return isAt(mark, text, at) ? pair(text, at + 1) : -1;
    }

    /** Two digits, or -1. */
    private static int pair(String text, int at) {
        char tens = text.charAt(at);
        char ones = text.charAt(at + 1);
        return Digits.isDigit(tens) && Digits.isDigit(ones) ? (tens - '0') * 10 + (ones - '0') : -1;
    }
}
