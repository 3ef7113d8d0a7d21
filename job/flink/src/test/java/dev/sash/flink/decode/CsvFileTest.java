package dev.sash.flink.decode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.sash.core.record.Event;
import dev.sash.core.record.Reason;
import dev.sash.core.record.Reject;
import dev.sash.io.schema.BadRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFileTest extends FilesTestBase {
    private static final String HEADER = "key,amount,time\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "key,amount,time\na,1.5,1\nZoë,2,2",
                "\uFEFFkey,amount,time\r\na,1.5,1\r\n\r\n  \r\nZoë,2,2\r\n,,\r\n",
                "key,amount,time\ra,1.5,1\rZoë,2,2\r",
                "sep=;\nKEY; Amount ;Time\na;1,5;1\nZoë;2;2\n",
                "Payments, 5\" wide, \"May\n\ntime\tkey\tamount\n1\ta\t1.5\n2\tZoë\t2\n",
                "key,amount,time\na,1.5,1\nZoe\u0308,2,2",
                "key|amount|time|\na|1.5|1|\nZoë|2|2\n",
                "key,amount,time\na,1.5,1,\nZoë,2,2,\n",
                "\"key\", \"amount\", \"time\"\n\"a\" , \"1,5\", 1\n Zoë, 2, \"2\"\n",
                ",key,amount,time,\"a\nnote\"\n0,a,1.5,1,\"x,\r\n\r\n\"\"y\"\"\"\n1,Zoë,2,2\n",
                "key,amount,time\na,1.5,1\n\uFEFFkey,amount,time\nZoë,2,2\n"
            })
    void ordinaryVariantsGiveTheSameEvents(String text) throws IOException {
        assertThat(events("e.csv", text)).containsExactly("a 1.5 1", "Zoë 2 2");
    }

    @Test
    void readsGivenColumnsAndRunsOfBlanks() throws IOException {
        assertThat(events("e.csv", "1;a;1,5\n", "--events.columns", "time,key,amount"))
                .containsExactly("a 1.5 1");
        assertThat(events("e.txt", "key  amount\ttime\n a \t1   1\n\"b\t c\"  2 2 \n", "--events.delimiter", "space"))
                .containsExactly("a 1 1", "b\t c 2 2");
    }

    @Test
    void aPointMayMarkThousandsBetweenSemicolons() throws IOException {
        String text = "key;amount;time\na;1.500;1\na;1.5;2\n";
        assertThat(events("e.csv", text)).containsExactly("amount at 2", "a 1.5 2");
        assertThat(events("e.csv", text, "--events.decimal", ".")).containsExactly("a 1.5 1", "a 1.5 2");
    }

    @Test
    void rowsOfTheWrongWidthAreNotMisread() throws IOException {
        assertThat(events("e.csv", "key,time,amount,note\na,1,1,\na,2,1,5,\na,3,1,5,x\na,4\na,5,5\n,6,6\n"))
                .containsExactly("malformed at 3", "malformed at 4", "amount at 5", "key at 7", "a 1 1", "a 5 5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"c,3,3", "\"c\",3,3", "c,\"3\",3"})
    void anUnclosedQuoteCostsItsOwnLine(String later) throws IOException {
        assertThat(events("e.csv", HEADER + "a,1,1\n\"x,9,9\nb,2,2\n" + later + "\nd,4,\"4"))
                .containsExactly("malformed at 3", "malformed at 6", "a 1 1", "b 2 2", "c 3 3");
    }

    @Test
    void manyUnclosedQuotesInALongFile() throws IOException {
        String text = HEADER + "\"x,9,9\n" + "b,2,2\n".repeat(200_000) + "x\",9,\"9\n".repeat(3000) + "c,3,3\n";
        List<String> items = events("e.csv", text);
        assertThat(items.stream().filter("b 2 2"::equals).count()).isEqualTo(200_000);
        assertThat(items).startsWith("malformed at 2").endsWith("c 3 3");
    }

    @Test
    void invalidBytesCostOneRecord() throws IOException {
        Path path = Files.writeString(folder.resolve("e.csv"), HEADER + "a,1,1\nZoë,2,2\nb,3,3\n", ISO_8859_1);
        assertThat(Decoded.input("events", path).described()).containsExactly("charset at 3", "a 1 1", "b 3 3");
        assertThat((Reject) Decoded.input("events", path).items().get(0))
                .isEqualTo(new Reject(
                        "events",
                        Reason.CHARSET,
                        "the record is not valid UTF-8 text: give --events.charset, such as windows-1252 or UTF-16",
                        path + " line 3",
                        "Zo\uFFFD,2,2"));
        assertThat(Decoded.input("events", path, "--events.charset", "windows-1252")
                        .described())
                .contains("Zoë 2 2");
    }

    @Test
    void readsUtf16AndEveryValidCharacter() throws IOException {
        String key = "\uFFFD\uD83C\uDFFF";
        Path path = Files.writeString(folder.resolve("e.csv"), HEADER + key + ",1,1\r\n", UTF_16);
        assertThat(Decoded.input("events", path, "--events.charset", "UTF-16").described())
                .containsExactly(key + " 1 1");
    }

    @Test
    void theLimitIsOneMebibyte() throws IOException {
        String atLimit = "a,1,1," + "x".repeat(BadRecord.MAX_BYTES - 6);
        String text = "key,amount,time,note\n" + atLimit + "\n" + atLimit + "x\na,2,2," + "é".repeat(600_000) + "\n"
                + atLimit.repeat(9) + "\nb,3,3\n";
        assertThat(events("e.csv", text))
                .containsExactly("oversized at 3", "oversized at 4", "oversized at 5", "a 1 1", "b 3 3");
    }

    @Test
    void joinRecordsHoldTheirCellsAsText() throws IOException {
        Path path = file("l.csv", "Key,,v,v,time\n1001,0,\"a \"\"b\"\"\",007,1\n,1,,,2\n");
        assertThat(Decoded.input("left", path).described())
                .containsExactly(
                        "[1001] 1 {\"Key\":\"1001\",\"column_2\":\"0\",\"v\":\"a \\\"b\\\"\",\"v_4\":\"007\",\"time\":\"1\"}",
                        "[] 2 {\"Key\":\"\",\"column_2\":\"1\",\"v\":\"\",\"v_4\":\"\",\"time\":\"2\"}");
    }

    @Test
    void readsWhatACsvLibraryWrites() throws IOException {
        Random random = new Random(1);
        List<String> pieces = List.of("a", ",", "\"", "\n", "é", " ", ";", "x".repeat(300));
        List<String> keys = new ArrayList<>();
        Path path = folder.resolve("e.csv");
        try (CsvWriter out = CsvWriter.builder().build(path)) {
            out.writeRecord("amount", "key", "time");
            for (int i = 0; i < 5000; i++) {
                StringBuilder key = new StringBuilder("<");
                random.ints(random.nextInt(8), 0, pieces.size()).forEach(piece -> key.append(pieces.get(piece)));
                keys.add(key + ">");
                out.writeRecord("1", key + ">", Integer.toString(i));
            }
        }
        assertThat(Decoded.input("events", path).items())
                .map(item -> ((Event) item).key())
                .isEqualTo(keys);
    }
}
