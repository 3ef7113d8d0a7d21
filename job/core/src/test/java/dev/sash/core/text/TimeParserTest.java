package dev.sash.core.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.core.value.Times;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeParserTest {
    private static TimeParser inBerlin(String format) {
        return new TimeParser(format, ZoneId.of("Europe/Berlin"), "--events.time-format");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2021-01-29T16:00:10Z                    | | 2021-01-29T16:00:10Z
            2021-01-29 16:00:10.123456              | | 2021-01-29T15:00:10.123Z
            2021-07-01t16:00:10,5                   | | 2021-07-01T14:00:10.500Z
            2021/1/29 6:00                          | | 2021-01-29T05:00:00Z
            2021.01.29                              | | 2021-01-28T23:00:00Z
            2021-01-29 12:30 AM                     | | 2021-01-28T23:30:00Z
            2021-01-29 4:00:10 pm UTC               | | 2021-01-29T16:00:10Z
            2021-01-29 16:00:10 +0530               | | 2021-01-29T10:30:10Z
            2021-01-29 16:00:10-03                  | | 2021-01-29T19:00:10Z
            2021-01-29T16:00+08:00[Asia/Shanghai]   | | 2021-01-29T08:00:00Z
            2021-01-29T16+01                        | | 2021-01-29T15:00:00Z
            2021-01-29T24:00:00Z                    | | 2021-01-30T00:00:00Z
            2016-12-31T23:59:60Z                    | | 2016-12-31T23:59:59Z
            20210129T160010Z                        | | 2021-01-29T16:00:10Z
            20210129T1600                           | | 2021-01-29T15:00:00Z
            2021-W04-5T16:00Z                       | | 2021-01-29T16:00:00Z
            2021-029                                | | 2021-01-28T23:00:00Z
            2021-10-31T02:30+01:00                  | | 2021-10-31T01:30:00Z
            1611936010                              | | 2021-01-29T16:00:10Z
            1611936010.25                           | | 2021-01-29T16:00:10.250Z
            1611936010123.0                         | | 2021-01-29T16:00:10.123Z
            1611936010123999                        | | 2021-01-29T16:00:10.123Z
            1611936010123999999                     | | 2021-01-29T16:00:10.123Z
            1000          | auto-ms                   | 1970-01-01T00:00:01Z
            2021.01.29    | auto-ms                   | 2021-01-28T23:00:00Z
            19700         | epoch-days                | 2023-12-08T23:00:00Z
            -1            | epoch-days                | 1969-12-30T23:00:00Z
            44225         | spreadsheet               | 2021-01-28T23:00:00Z
            45355,375     | spreadsheet               | 2024-03-04T08:00:00Z
            45355.3819444444 | spreadsheet            | 2024-03-04T08:10:00Z
            45474.5       | spreadsheet               | 2024-07-01T10:00:00Z
            1000          | epoch-s                   | 1970-01-01T00:16:40Z
            -1            | epoch-us                  | 1969-12-31T23:59:59.999Z
            19970101      | yyyyMMdd                  | 1996-12-31T23:00:00Z
            2021 Day 029  | yyyy 'Day' DDD            | 2021-01-28T23:00:00Z
            1 Day 29 2021 | M 'Day' d yyyy            | 2021-01-28T23:00:00Z
            03/04/2021    | dd/MM/uuuu                | 2021-04-02T22:00:00Z
            4 MAR 21 1:05 pm | d MMM yy h:mm a        | 2021-03-04T12:05:00Z
            29.01.2021 16:00 +08 | dd.MM.yyyy HH:mm X | 2021-01-29T08:00:00Z
            """)
    void reads(String text, String format, Instant time) {
        assertThat(Instant.ofEpochMilli(inBerlin(format).parse(text))).isEqualTo(time);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            03/04/2021             | | --events.time-format
            19970101               | | --events.time-format
            202101291600           | | --events.time-format
            20210129160010         | | --events.time-format
            44225                  | | epoch-ms, epoch-days (days since 1970) or spreadsheet
            44225.5                | | epoch-ms, epoch-days (days since 1970) or spreadsheet
            0                      | | --events.time-format
            -19700                 | | --events.time-format
            44225.5                | auto-ms          | --events.time-format
            0.375                  | spreadsheet      | before March 1900
            45382.1                | spreadsheet      | does not exist in Europe/Berlin
            2021-01-29             | epoch-days       | not a number
            1611936010123          | epoch-days       | outside the years
            1.61194E+12            | | --events.time-format
            2021-01-29 16:00 EST   | | --events.time-format
            2021-01-29 16-05       | | --events.time-format
            2021-01-29T09-15       | | --events.time-format
            2021-01-29-16          | | --events.time-format
            2021-02-29             | | that exists
            2021-01-29 24:01       | | that exists
            2021-03-28 02:30       | | does not exist in Europe/Berlin
            2021-10-31 02:30       | | comes twice in Europe/Berlin
            31/10/2021 02:30       | dd/MM/yyyy HH:mm | --zone
            31/02/2021             | dd/MM/yyyy       | not a time in the format
            1611936010123          | epoch-s          | outside the years
            99999999999999999999   | epoch-ms         | outside the years
            2021-01-29             | epoch-ms         | not a number
            """)
    void refuses(String text, String format, String cause) {
        assertThatThrownBy(() -> inBerlin(format).parse(text))
                .isInstanceOf(BadText.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2021-07-01 12:00 BST                 | z    | Europe/London    | 2021-07-01T11:00:00Z
            2021-07-01 12:00 GMT                 | z    | Europe/London    | 2021-07-01T12:00:00Z
            2021-07-01 12:00 IST                 | z    | Asia/Kolkata     | 2021-07-01T06:30:00Z
            2021-07-01 12:00 cst                 | z    | Asia/Shanghai    | 2021-07-01T04:00:00Z
            2021-11-07 01:30 EDT                 | z    | America/New_York | 2021-11-07T05:30:00Z
            2021-11-07 01:30 EST                 | z    | America/New_York | 2021-11-07T06:30:00Z
            2021-07-01 12:00 UTC                 | z    | America/New_York | 2021-07-01T12:00:00Z
            2021-07-01 12:00 GMT+02:00           | z    | +08:00           | 2021-07-01T10:00:00Z
            2021-07-01 12:00 Asia/Tokyo          | z    | UTC              | 2021-07-01T03:00:00Z
            2021-07-01 12:00 +05:30 IST          | XXX z | UTC             | 2021-07-01T06:30:00Z
            2021-07-01 12:00                     | [ z] | Europe/London    | 2021-07-01T11:00:00Z
            2021-07-01 12:00 British Summer Time | zzzz | Europe/London    | 2021-07-01T11:00:00Z
            """)
    void readsTheNamesOfItsOwnZone(String text, String letters, ZoneId zone, Instant time) {
        assertThat(Instant.ofEpochMilli(withZoneName(letters, zone).parse(text)))
                .isEqualTo(time);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2021-07-01 12:00 BST  | UTC
            2021-07-01 12:00 IST  | Europe/London
            2021-07-01 12:00 EST  | UTC
            2021-07-01 12:00 CET  | UTC
            2021-01-01 12:00 AEST | America/New_York
            2021-07-01 12:00 EST  | America/New_York
            2021-01-01 12:00 EDT  | America/New_York
            """)
    void neverGuessesAZoneFromItsName(String text, ZoneId zone) {
        assertThatThrownBy(() -> withZoneName("z", zone).parse(text))
                .isInstanceOf(BadText.class)
                .hasMessageContaining("--zone");
    }

    private static TimeParser withZoneName(String letters, ZoneId zone) {
        return new TimeParser("yyyy-MM-dd HH:mm" + (letters.startsWith("[") ? "" : " ") + letters, zone, null);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "epoch-seconds",
                "yyyy-MM-dd hh:mm",
                "YYYY-MM-dd",
                "yyyy-mm-dd",
                "HH:mm",
                "%Y-%m-%d",
                "DD/MM/yyyy",
                "yyyy-MM-dd HH:MM",
                "yyyyMMddHHMM",
                "yyyy-MM-dd HH:mm v"
            })
    void refusesAPatternThatWouldMisread(String pattern) {
        assertThatThrownBy(() -> inBerlin(pattern)).isInstanceOf(BadText.class).hasMessageContaining(pattern);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2021-01-29T16:00:10.000400Z          | | 2021-01-29T16:00:10.000400Z
            2021-01-29 17:00:10,1234567899       | | 2021-01-29T16:00:10.123456789Z
            20210129T160010.0004Z                | | 2021-01-29T16:00:10.000400Z
            1969-12-31T23:59:59.9999996Z         | | 1969-12-31T23:59:59.999999600Z
            2021-01-29                           | | 2021-01-28T23:00:00Z
            1611936010                           | | 2021-01-29T16:00:10Z
            1611936010.0004                      | | 2021-01-29T16:00:10.000400Z
            1611936010123.5                      | | 2021-01-29T16:00:10.123500Z
            1611936010123456                     | | 2021-01-29T16:00:10.123456Z
            1611936010123456789                  | | 2021-01-29T16:00:10.123456789Z
            5                | epoch-ns            | 1970-01-01T00:00:00.000000005Z
            -1               | epoch-us            | 1969-12-31T23:59:59.999999Z
            -0.0000000001    | epoch-s             | 1969-12-31T23:59:59.999999999Z
            1969-12-31 23:59:59.000400 Z | yyyy-MM-dd HH:mm:ss.SSSSSS X | 1969-12-31T23:59:59.000400Z
            """)
    void keepsTheDigitsPastTheMillisecond(String text, String format, Instant time) {
        TimeParser parser = inBerlin(format);
        if (format == null) {
            parser.parse("2020-01-01T00:00:00.111111111Z");
        }
        assertThat(Instant.ofEpochMilli(parser.parse(text)).plusNanos(parser.nanos()))
                .isEqualTo(time);
    }

    @ParameterizedTest
    @CsvSource({"epoch-s, 9", "epoch-ms, 6", "epoch-us, 3", "epoch-ns, 0"})
    void anEpochNumberIsRoundedDownToItsNanosecond(String format, int nanoDigits) {
        Random random = new Random(1);
        TimeParser parser = inBerlin(format);
        for (int i = 0; i < 20_000; i++) {
            BigDecimal nanos = BigDecimal.valueOf(random.nextLong() >> random.nextInt(1, 64), random.nextInt(5));
            String text = nanos.movePointLeft(nanoDigits).stripTrailingZeros().toPlainString();
            long millis = parser.parse(text);
            assertThat(parser.nanos()).as(text).isBetween(0, 999_999);
            assertThat(millis * 1_000_000 + parser.nanos())
                    .as(text)
                    .isEqualTo(nanos.setScale(0, RoundingMode.FLOOR).longValueExact());
        }
    }

    @Test
    void aJsonNumberMayHaveAnExponent() {
        assertThat(inBerlin(null).parseNumber("1.611936010123E9")).isEqualTo(1_611_936_010_123L);
        assertThatThrownBy(() -> inBerlin(null).parseNumber("1e999999999")).hasMessageContaining("outside the years");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2021-01-29",
                "2021-07-01 16:05",
                "2021-01-29T16:05-03:30",
                "2021-01-29 16:05:10",
                "2021-01-29 16:05:10 UTC",
                "2021-01-29 16:05:10-08",
                "2021-01-29 16:05:10+0530",
                "1969-12-31T23:59:59.9999999996Z",
                "2021-01-29T16:05:10.5+17:59"
            })
    void theFastPathAgreesWithTheGeneralOne(String text) {
        ZoneId zone = ZoneId.of("Europe/Berlin");
        assertThat(CommonDates.read(text, zone)).isNotNull().isEqualTo(YearFirstDates.read(text, zone));
    }

    @Test
    void readsWhatJavaWrites() {
        Random random = new Random(1);
        TimeParser parser = inBerlin(null);
        for (int i = 0; i < 20_000; i++) {
            long time = random.nextLong(Times.EARLIEST + 86_400_000, Times.LATEST - 86_400_000);
            String text = Instant.ofEpochMilli(time)
                    .atOffset(ZoneOffset.ofTotalSeconds(random.nextInt(-72, 73) * 900))
                    .toString();
            assertThat(parser.parse(text)).as(text).isEqualTo(time);
        }
    }
}
