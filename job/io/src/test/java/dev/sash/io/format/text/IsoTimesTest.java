package dev.sash.io.format.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.value.Times;
import dev.sash.io.format.TextBuffer;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IsoTimesTest {
    @Test
    void timesAgreeWithJava() {
        Random random = new Random(1);
        DateTimeFormatter java = new DateTimeFormatterBuilder().appendInstant(3).toFormatter();
        IsoTimes times = new IsoTimes("<", ">");
        for (int round = 0; round < 10_000; round++) {
            long time =
                    random.nextLong(Times.EARLIEST - Times.LONGEST, Times.LATEST + Times.LONGEST) >> random.nextInt(30);
            for (long near : new long[] {time, time + 1, time - 999}) {
                TextBuffer out = new TextBuffer();
                times.put(near, out);
                assertThat(out).hasToString("<" + java.format(Instant.ofEpochMilli(near)) + ">");
            }
        }
    }
}
