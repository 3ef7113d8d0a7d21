package dev.sash.io.format.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.sash.io.format.TextBuffer;
import java.time.LocalDate;
import java.util.Arrays;

/** Writes times like {@code 2021-01-29T16:00:10.000Z}. Rows come in time order, so it remembers recent dates. */
public final class IsoTimes {
    private static final long DAY = 86_400_000;
    private static final int REMEMBERED = 64;

    private final long[] days = new long[REMEMBERED];
    private final byte[][] midnights = new byte[REMEMBERED][];

    public IsoTimes() {
        Arrays.fill(days, Long.MIN_VALUE);
    }

    public void put(long time, TextBuffer out) {
        long day = Math.floorDiv(time, DAY);
        int index = (int) day & (REMEMBERED - 1);
        if (days[index] != day) {
            days[index] = day;
            midnights[index] = (LocalDate.ofEpochDay(day) + "T00:00:00.000Z").getBytes(US_ASCII);
        }
        out.put(midnights[index]);
        byte[] bytes = out.array();
        int hours = out.size() - "00:00:00.000Z".length();
        int millis = (int) (time - day * DAY);
        int seconds = millis / 1000;
        putPair(seconds / 3600, bytes, hours);
        putPair(seconds / 60 % 60, bytes, hours + 3);
        putPair(seconds % 60, bytes, hours + 6);
        putPair(millis % 1000 / 10, bytes, hours + 9);
        bytes[hours + 11] = (byte) ('0' + millis % 10);
    }

    private static void putPair(int value, byte[] bytes, int at) {
        bytes[at] = (byte) ('0' + value / 10);
        bytes[at + 1] = (byte) ('0' + value % 10);
    }
}
