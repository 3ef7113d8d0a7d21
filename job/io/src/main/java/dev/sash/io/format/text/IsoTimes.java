package dev.sash.io.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.io.format.TextBuffer;
import java.time.LocalDate;
import java.util.Arrays;

/**
 * Writes one column's times like {@code 2021-01-29T16:00:10.000Z}, between two fixed texts. Rows come in time order, so
 * it remembers the last second and recent dates.
 */
public final class IsoTimes {
    private static final int DAY_SECONDS = 86_400;
    private static final int REMEMBERED = 64;

    private final String before;
    private final String after;
    private final long[] days = new long[REMEMBERED];
    private final byte[][] texts = new byte[REMEMBERED][];
    private long second = Long.MIN_VALUE;
    private byte[] text = {};

    /** The text after the time is ASCII. */
    public IsoTimes(String before, String after) {
        this.before = before;
        this.after = "Z" + after;
        Arrays.fill(days, Long.MIN_VALUE);
    }

    public void put(long time, TextBuffer out) {
        if (Math.floorDiv(time, 1000) != second) {
            moveTo(Math.floorDiv(time, 1000));
        }
        out.put(text);
        int millis = (int) (time - second * 1000);
        int end = out.size() - after.length();
        putPair(millis / 10, out.array(), end - 3);
        out.array()[end - 1] = (byte) ('0' + millis % 10);
    }

    private void moveTo(long next) {
        second = next;
        long day = Math.floorDiv(second, DAY_SECONDS);
        int index = (int) day & (REMEMBERED - 1);
        if (days[index] != day) {
            days[index] = day;
            texts[index] = (before + LocalDate.ofEpochDay(day) + "T00:00:00.000" + after).getBytes(UTF_8);
        }
        text = texts[index];
        int hours = text.length - after.length() - "00:00:00.000".length();
        int seconds = (int) (second - day * DAY_SECONDS);
        putPair(seconds / 3600, text, hours);
        putPair(seconds / 60 % 60, text, hours + 3);
        putPair(seconds % 60, text, hours + 6);
    }

    private static void putPair(int value, byte[] bytes, int at) {
        bytes[at] = (byte) ('0' + value / 10);
        bytes[at + 1] = (byte) ('0' + value % 10);
    }
}
