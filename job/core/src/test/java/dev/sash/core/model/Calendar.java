package dev.sash.core.model;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;

/** The edges of windows, by the JDK's calendar where there is a zone. */
record Calendar(long step, long offset, ZoneId zone) {
    private static final long DAY = 86_400_000;

    long edgeAfter(long time) {
        if (zone == null) {
            return (Math.floorDiv(time - offset, step) + 1) * step + offset;
        }
        LocalDate day = dayOf(time).plusDays(1);
        while (day.toEpochDay() % (step / DAY) != 0) {
            day = day.plusDays(1);
        }
        return startOf(day);
    }

    long start(long end, long length) {
        return zone == null || length % DAY != 0
                ? end - length
                : startOf(dayOf(end).minusDays(length / DAY));
    }

    private LocalDate dayOf(long time) {
        return Instant.ofEpochMilli(time).atZone(zone).toLocalDate();
    }

    private long startOf(LocalDate day) {
        return day.atStartOfDay(zone).toInstant().toEpochMilli();
    }
}
