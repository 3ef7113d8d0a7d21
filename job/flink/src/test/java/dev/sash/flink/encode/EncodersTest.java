package dev.sash.flink.encode;

import static dev.sash.core.Given.pair;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.aggregate.Totals;
import dev.sash.core.bytes.Utf8;
import dev.sash.core.record.Reason;
import dev.sash.core.record.Reject;
import dev.sash.core.row.JoinRow;
import dev.sash.core.row.Row;
import dev.sash.core.row.WindowRow;
import dev.sash.core.text.AmountParser;
import dev.sash.core.value.Amount;
import dev.sash.flink.options.Options;
import dev.sash.flink.spec.JobSpec;
import dev.sash.io.format.Encoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EncodersTest {
    private static final long END = Instant.parse("2021-01-29T16:00:10Z").toEpochMilli();
    private static final String BOUNDS =
            "'window_start':'2021-01-29T15:59:10.000Z','window_end':'2021-01-29T16:00:10.000Z'";
    private static final String ROLLING = "--pipeline rolling --events e.csv --window 1min";
    private static final String JOIN = "--left l.json --right r.json --pipeline ";

    private static JobSpec job(String options) {
        return Options.parse(options.split(" "));
    }

    private static String written(String options, Row row) {
        Encoder<Row> encoder = job(options).io().rowEncoder();
        return new String(encoder.header(), UTF_8) + new String(encoder.toBytes(row), UTF_8);
    }

    private static String json(String text) {
        return text.replace('\'', '"');
    }

    private static Totals totals(String... amounts) {
        Totals totals = Totals.standard();
        for (String amount : amounts) {
            totals.add(AmountParser.POINT.parse(amount));
        }
        return totals;
    }

    private static WindowRow rolling(String key, String rule, String kept, boolean marked) {
        Amount amount = AmountParser.POINT.parse("2.50");
        return new WindowRow(
                key,
                rule,
                END - 60_000,
                END,
                totals("2.50", "20.5"),
                amount,
                Utf8.ofNullable(kept),
                marked,
                marked,
                false);
    }

    @Test
    void rollingRows() {
        assertThat(written(ROLLING, rolling("a", "", null, false)))
                .isEqualTo(json("{'key':'a','time':'2021-01-29T16:00:10.000Z','amount':2.5," + BOUNDS
                        + ",'sum':23,'count':2}"));
        assertThat(written(ROLLING + " --aggregates count", rolling("é\"\n", "fast", json("{'id':1}"), true)))
                .isEqualTo(json("{'key':'é\\'\\n','rule':'fast','time':'2021-01-29T16:00:10.000Z'," + BOUNDS
                        + ",'count':2,'event':{'id':1},'partial':true,'late':true}"));
    }

    @Test
    void slidingRowsHaveNoDriftAndNullsWhenEmpty() {
        String sliding =
                "--pipeline sliding --events e.csv --window 1min --slide 10s --aggregates sum,count,min,max,avg";
        Totals drifting = totals("0.1", "0.20", "-0.3");
        assertThat(written(
                        sliding, new WindowRow("a", "", END - 60_000, END, drifting, null, null, false, false, false)))
                .isEqualTo(json("{'key':'a'," + BOUNDS + ",'sum':0,'count':3,'min':-0.3,'max':0.2,'avg':0}"));
        assertThat(written(
                        sliding, new WindowRow("a", "", END - 60_000, END, totals(), null, null, false, false, false)))
                .endsWith(json("'sum':0,'count':0,'min':null,'max':null,'avg':null}"));
    }

    @Test
    void joinRows() {
        assertThat(written(
                        JOIN + "window-join --window 1min",
                        new JoinRow("1", Utf8.of("{}"), Utf8.of("{}"), END - 60_000, END, false, false, true)))
                .isEqualTo(json("{'key':'1','left':{},'right':{}," + BOUNDS + ",'late':true}"));
        assertThat(written(
                        JOIN + "ttl-join --ttl 1h --join-mode left --emit changelog",
                        new JoinRow("1", Utf8.of("{}"), null, 0, 0, true, false, false)))
                .isEqualTo(json("{'key':'1','left':{},'right':null,'op':'-D'}"));
    }

    @Test
    void csvHasAColumnForEachKeptField() {
        String options = ROLLING + " --rules r.csv --events.keep card.id,note --output out.CSV";
        assertThat(written(options, rolling("a", "", json("{'card.id':-7,'note':'=1+1'}"), true)))
                .isEqualTo("""
                        key,rule,time,amount,window_start,window_end,sum,count,event.card.id,event.note,partial
                        a,,2021-01-29T16:00:10.000Z,2.5,2021-01-29T15:59:10.000Z,2021-01-29T16:00:10.000Z,23,2,-7,'=1+1,true""");
    }

    @Test
    void aJoinSideHasItsFilesColumnsOrOneCellOfJson(@TempDir Path folder) throws IOException {
        Path left = Files.writeString(folder.resolve("l.csv"), "Orders\nkey;item;time\n1;tea;1\n");
        String options = "--pipeline ttl-join --ttl 1h --output o.csv --right socket://localhost:9999 --left " + left;
        assertThat(written(options, pair("1", json("{'key':'1','item':'tea','time':'1'}"), json("{'a':1}"))))
                .isEqualTo("key,left.key,left.item,left.time,right,late\n1,1,tea,1,\"{\"\"a\"\":1}\",");
        assertThat(written(options, pair("1", null, null))).endsWith("\n1,,,,,");
    }

    @Test
    void anAntiJoinHasNoRightColumnsInCsvAndANullInJson() {
        String anti = JOIN + "ttl-join --ttl 1h --join-mode anti --left.keep item --right.keep paid";
        JoinRow unpaid = pair("1", json("{'item':'tea'}"), null);
        assertThat(written(anti + " --output o.csv", unpaid)).isEqualTo("key,left.item\n1,tea");
        assertThat(written(anti, unpaid)).isEqualTo(json("{'key':'1','left':{'item':'tea'},'right':null}"));
    }

    @Test
    void rejects() {
        Reject reject = new Reject("events", Reason.AMOUNT, "bad", "e.csv line 2", "=a,\"");
        assertThat(job(ROLLING).io().rejectEncoder().toBytes(reject))
                .asString(UTF_8)
                .isEqualTo(
                        json(
                                "{'input':'events','reason':'amount','message':'bad','position':'e.csv line 2','record':'=a,\\''}"));
        assertThat(job(ROLLING + " --rejects r.csv").io().rejectEncoder().toBytes(reject))
                .asString(UTF_8)
                .isEqualTo("events,amount,bad,e.csv line 2,\"'=a,\"\"\"");
    }
}
