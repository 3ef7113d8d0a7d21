package dev.sash.flink.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.core.record.Item;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.record.Origin;
import dev.sash.core.record.Reject;
import dev.sash.core.spec.UsageException;
import dev.sash.flink.options.Options;
import dev.sash.flink.testing.Jobs;
import dev.sash.io.connector.file.FileItems;
import dev.sash.io.decode.MessageDecoder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Values that have more than one reading: day numbers, months, null words and keys. */
class AmbiguousValuesTest extends FilesTestBase {
    private static List<String> rows(String options) {
        return Jobs.rows(options.split(" "));
    }

    private static void assertRefused(String options, String... words) {
        assertThatThrownBy(() -> rows(options))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll(words);
    }

    private String join(String left, String right) throws IOException {
        return "--pipeline window-join --window 1d --left " + file("l.csv", left) + " --right " + file("r.csv", right);
    }

    @ParameterizedTest
    @CsvSource({
        "epoch-ms, 1970-01-01T00:00:44.260Z, 3",
        "epoch-days, 2091-03-07T00:00:00.000Z, 2",
        "spreadsheet, 2021-03-05T00:00:00.000Z, 2"
    })
    void aDayNumberNeedsItsFormat(String format, String lastTime, int lastSum) throws IOException {
        String job =
                "--pipeline rolling --window 1d --events " + file("e.csv", "key,amount,time\na,1,44225\na,2,44260");

        assertRefused(job, "--events.time-format", "epoch-ms", "epoch-days", "spreadsheet");
        assertThat(rows(job + " --events.time-format " + format))
                .last()
                .asString()
                .contains("\"time\":\"" + lastTime, "\"sum\":" + lastSum);
    }

    @ParameterizedTest
    @CsvSource({
        "events, kafka:topic, time at 1",
        "rules, kafka:topic, time at 1",
        "events, socket://localhost:9, a 1 19700"
    })
    void aShortNumberIsATimeOnlyOnASocket(String input, String location, String item) {
        Decoded decoded = Decoded.exactly(input, location, "--" + input + ".format", "json");
        byte[] value = "{\"key\":\"a\",\"amount\":1,\"window\":\"1h\",\"time\":19700}".getBytes(UTF_8);
        Item read = new MessageDecoder(decoded.schema())
                .decode(value, null, MessageDecoder.NO_TIMESTAMP, Origin.line("source", 1, value), Decoded.NOW);
        assertThat(Decoded.describe(read)).isEqualTo(item);
    }

    @Test
    void aCapitalMIsNoMinute() throws IOException {
        List<Item> rules = Decoded.input("rules", file("r.csv", "key,window\na,1M\nb,1m\nc,PT1M\n"))
                .items();

        assertThat(rules).map(Decoded::describe).containsExactly("window at 2", "b 1min", "c 1min");
        assertThat(((Reject) rules.get(0)).message()).contains("30d", "1min");
        assertThatThrownBy(() -> Options.parse("--pipeline=rolling", "--events=e.csv", "--window=1M"))
                .hasMessageContainingAll("--window", "30d", "1min");
    }

    @ParameterizedTest
    @CsvSource({"1M, true", "1min, false", "soon, false"})
    void storedRulesAreReplacedIfOneOfThemHadACapitalM(String window, boolean replaced) throws IOException {
        Decoded input = Decoded.exactly("rules", file("r.csv", "key,window\na," + window));
        try (FileItems items = new FileItems(input.schema(), () -> 0)) {
            long released = items.fingerprint();
            items.readAhead();
            assertThat(items.fingerprint() != released).isEqualTo(replaced);
        }
    }

    @Test
    void aJoinRecordHasEveryDigitOfItsTimeAndKeepsItsPlaceInItsMillisecond() throws IOException {
        Path file = file("l.csv", "key,time\na,2024-03-04T09:00:00.0008Z\nb,1709542800000200\nc,1709542800000\n");

        assertThat(Decoded.exactly("left", file).items())
                .map(item -> ((JoinRecord) item).key() + ((JoinRecord) item).nanos())
                .containsExactly("a800000", "b200000", "c0");
    }

    @Test
    void nullWordsMatchNothing() throws IOException {
        String side = "key,note,time\nNULL,x,2024-03-04\n\\N,x,2024-03-04\n\"NULL\",\\N,2024-03-04\nNA,x,2024-03-04\n";
        String job = join(side, side) + " --left.keep note";

        assertThat(rows(job))
                .hasSize(2)
                .anyMatch(row -> row.startsWith(
                        "{\"key\":\"NULL\",\"left\":{\"note\":null}," + "\"right\":{\"key\":\"NULL\",\"note\":null,"))
                .anyMatch(row -> row.startsWith("{\"key\":\"NA\""));
        assertThat(rows(job + " --left.null none --right.null none")).hasSize(6);
        assertThat(rows(job + " --left.null NA,-")).hasSize(2).allMatch(row -> row.startsWith("{\"key\":\"NULL\""));
    }

    @Test
    void aNullWordIsNoKeyNoIdAndNoWindow() throws IOException {
        assertThat(events("e.csv", "key,amount,time,id\nNULL,1,1,x\na,1,2,NULL\n", "--events.id", "id"))
                .containsExactly("key at 2", "a 1 2");
        assertThat(Decoded.input("rules", file("r.csv", "key,window,name,time,when\na,\\N,NULL,\\N,NULL\n"))
                        .described())
                .containsExactly("a ended");
        assertThat(events("e.json", "{\"key\":\"NULL\",\"amount\":1,\"time\":1}"))
                .containsExactly("NULL 1 1");
    }

    @ParameterizedTest
    @CsvSource({"shop != NULL, skipped;a 2 2", "shop = NULL, skipped;a 1 1", "shop = '', a 1 1;a 2 2"})
    void aConditionMayNameANullWord(String where, String items) throws IOException {
        assertThat(events("e.csv", "key,amount,time,shop\na,1,1,NULL\na,2,2,\n", "--events.where", where))
                .containsExactly(items.split(";"));
    }

    @Test
    void aKeyAsADataFrameSavesItNeedsItsType() throws IOException {
        String job = join("key,time\n1001,2024-03-04\n", "key,time\n1001.0,2024-03-04\n");

        assertRefused(job, "'1001.0' may be the key 1001", "--right.key-type number", "--right.key-type text");
        assertThat(rows(job + " --right.key-type number"))
                .singleElement()
                .asString()
                .startsWith("{\"key\":\"1001\",");
        assertThat(rows(job + " --right.key-type text")).isEmpty();
    }

    @Test
    void soDoesARulesKeyAndAPartOfAKey() throws IOException {
        Path rules = file("r.json", "{\"key\":1001.0,\"shop\":\"s\",\"window\":\"1h\"}");

        assertThat(Decoded.input("rules", rules, "--rules.key", "shop,key").described())
                .containsExactly("key at 1");
        assertThat(Decoded.input("rules", rules, "--rules.key", "shop,key", "--rules.key-type", "number")
                        .described())
                .containsExactly("s|1001 1h");
    }

    @Test
    void theOnlyInputMayHaveEitherSpellingButNotBoth() throws IOException {
        assertThat(events("e.csv", "key,amount,time\n2.0,1,1\n2.10,1,2\n")).containsExactly("2.0 1 1", "2.10 1 2");
        assertThat(events("e.csv", "key,amount,time\n2,1,1\n2.0,1,2\n")).containsExactly("key at 3", "2 1 1");
        assertThatThrownBy(() -> events("e.csv", "key,amount,time\n2.0,1,1\n2,1,2\n"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("--events.key-type number");
    }
}
