package dev.sash.core.text;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A user's {@link DateTimeFormatter} pattern, applied strictly: 31 February is refused, not moved. */
final class TimePattern {
    private static final ZonedDateTime SAMPLE = ZonedDateTime.of(2021, 11, 29, 16, 40, 50, 0, ZoneId.of("UTC"));
    private static final List<ChronoField> CLOCK_FIELDS =
            Arrays.stream(ChronoField.values()).filter(ChronoField::isTimeBased).toList();

    /** The day of the year beside a month, or the month as minutes. Both read some times, and those wrongly. */
    private static final Pattern SLIP = Pattern.compile("D.*M|M.*D|[HhKk][:.]?M");

    private final String pattern;
    private final DateTimeFormatter formatter;
    private final ZoneId zone;
    private final @Nullable ZoneNames zoneNames;

    TimePattern(String pattern, ZoneId zone) {
        this.pattern = pattern;
        this.zone = zone;
        String letters = pattern.replaceAll("'[^']*'", "");
        if (letters.contains("v")) {
            throw BadText.of(pattern, "has v, a zone name that does not tell its offset: use z, VV or XXX");
        }
        zoneNames = letters.contains("z") ? new ZoneNames(zone) : null;
        try {
            formatter = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .parseDefaulting(ChronoField.ERA, 1) // Strict parsing asks for an era beside yyyy.
                    .toFormatter(Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT);
        } catch (IllegalArgumentException e) {
            throw BadText.of(pattern, "is not " + TimeParser.NAMED_FORMATS + " or a date pattern: " + e.getMessage());
        }
        if (SLIP.matcher(letters).find() || !readsItsOwnOutput()) {
            throw BadText.of(
                    pattern,
                    "does not give a whole date and time: the year is yyyy, the month MM, the day dd, the hour HH"
                            + " (or hh with a) and the minute mm");
        }
    }

    private boolean readsItsOwnOutput() {
        try {
            resolve(formatter.format(SAMPLE));
            return true;
        } catch (DateTimeException e) {
            return false;
        }
    }

    Instant parse(String text) {
        try {
            return resolve(text);
        } catch (DateTimeException e) {
            throw BadText.of(text, "is not a time in the format " + BadText.quote(pattern));
        }
    }

    private Instant resolve(String text) {
        TemporalAccessor parsed = formatter.parse(zoneNames == null ? text : zoneNames.parseable(text));
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (time == null && CLOCK_FIELDS.stream().anyMatch(parsed::isSupported)) {
            throw new DateTimeException("part of a time of day");
        }
        LocalDateTime local = LocalDate.from(parsed).atTime(time == null ? LocalTime.MIDNIGHT : time);
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        if (offset == null) {
            ZoneId named = parsed.query(TemporalQueries.zoneId());
            offset = named != null && zoneNames != null
                    ? zoneNames.offset(local, named, text)
                    : LocalTimes.offset(local, named == null ? zone : named, text);
        }
        return local.toInstant(offset);
    }
}
