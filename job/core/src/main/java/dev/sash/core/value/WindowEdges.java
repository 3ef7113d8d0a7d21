package dev.sash.core.value;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * The times at which windows end: every multiple of a step plus an offset, or every so many midnights of a zone. One
 * thread at a time may use it.
 */
public final class WindowEdges {
    public static final long DAY = 86_400_000;

    /** The most by which summer time has moved a clock. */
    private static final long LONGEST_SHIFT = 2 * 3_600_000;

    private final long step;
    private final long offset;
    private final @Nullable ZoneId calendar;

    // The calendar's edges around the time that was last asked for.
    private long lastFloor;
    private long lastAfter;

    /** With a calendar, the step is whole days and the offset is that of its standard time. */
    public WindowEdges(long step, long offset, @Nullable ZoneId calendar) {
        this.step = step;
        this.offset = offset;
        this.calendar = calendar;
    }

    /** The greatest edge that is at most {@code time}. */
    public long floor(long time) {
        if (calendar == null) {
            return multipleBelow(time);
        }
        findAround(time, calendar);
        return lastFloor;
    }

    /** The least edge that is after {@code time}: the end of the first window that holds it. */
    public long after(long time) {
        if (time >= Times.END) {
            return Times.END;
        }
        long floor = floor(time);
        return calendar == null ? floor + step : lastAfter;
    }

    /** The start of the window of that length that ends at an edge. Under a calendar, whole days are its days. */
    public long start(long end, long length) {
        return calendar == null || length % DAY != 0
                ? end - length
                : midnight(dayOf(end, calendar) - length / DAY, calendar);
    }

    /** The most by which a window is longer or shorter than its length says. */
    public long slack() {
        return calendar == null ? 0 : LONGEST_SHIFT;
    }

    /** The multiple of the step, plus the offset, that is nearest to the {@link #floor}. It never goes back. */
    public long evenFloor(long time) {
        return multipleBelow(floor(time) + step / 2);
    }

    private long multipleBelow(long time) {
        return time - Math.floorMod(time - offset, step);
    }

    private void findAround(long time, ZoneId zone) {
        if (lastFloor <= time && time < lastAfter) {
            return;
        }
        long days = step / DAY;
        long day = Math.floorDiv(dayOf(time, zone), days) * days;
        // Where clocks go back across midnight, a date returns after the next day has begun.
        for (lastAfter = midnight(day, zone); lastAfter <= time; lastAfter = midnight(day, zone)) {
            lastFloor = lastAfter;
            day += days;
        }
    }

    private static long dayOf(long time, ZoneId zone) {
        return LocalDate.ofInstant(Instant.ofEpochMilli(time), zone).toEpochDay();
    }

    private static long midnight(long day, ZoneId zone) {
        return LocalDate.ofEpochDay(day).atStartOfDay(zone).toInstant().toEpochMilli();
    }
}
