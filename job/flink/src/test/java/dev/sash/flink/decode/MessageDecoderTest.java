package dev.sash.flink.decode;

import static dev.sash.flink.decode.Decoded.NOW;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.expr.Conditions;
import dev.sash.core.record.Item;
import dev.sash.core.record.Origin;
import dev.sash.core.record.Reject;
import dev.sash.core.record.Rule;
import dev.sash.io.decode.MessageDecoder;
import dev.sash.io.schema.BadRecord;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class MessageDecoderTest {
    private static final String SOCKET = "socket://localhost:9999";
    private static final String TOPIC = "kafka:topic";
    private static final long TIMESTAMP = 1_600_000_000_000L;

    private MessageDecoder decoder;

    private void open(String input, String location, String... options) {
        Decoded decoded = Decoded.input(input, location, options);
        decoder = new MessageDecoder(decoded.schema());
    }

    /** Each character is sent as one byte, so that a test can spell invalid UTF-8. */
    private Item item(String key, String value) {
        byte[] bytes = value == null ? null : value.replace('\'', '"').getBytes(ISO_8859_1);
        Origin origin = Origin.kafka("topic", 0, 7, bytes == null ? new byte[0] : bytes);
        return decoder.decode(bytes, key == null ? null : key.getBytes(ISO_8859_1), TIMESTAMP, origin, NOW);
    }

    private String decode(String key, String value) {
        return Decoded.describe(item(key, value)).replace('"', '\'');
    }

    private String decode(String value) {
        return decode(null, value);
    }

    @Test
    void poisonCostsOnlyItself() {
        open("events", TOPIC);
        assertThat(decode("{'key':'a','amount':1,'time':1}")).isEqualTo("a 1 1");
        assertThat(decode("{'key':'a','amou")).isEqualTo("malformed at 7");
        assertThat(decode("{'key':'\u00FF','amount':1,'time':1}")).isEqualTo("charset at 7");
        assertThat(decode(null)).isEqualTo("skipped");
        assertThat(decode(" ".repeat(BadRecord.MAX_BYTES + 1))).isEqualTo("oversized at 7");
        assertThat(decode("{\n 'key':'a','amount':2,'time':2\n}\n")).isEqualTo("a 2 2");
    }

    @Test
    void aSocketHasDefaultColumnsOrAHeader() {
        open("events", SOCKET);
        assertThat(decode("a,1,1\r")).isEqualTo("a 1 1");
        assertThat(decode("")).isEqualTo("nothing");
        assertThat(decode("'a,1,1")).isEqualTo("malformed at 7");
        assertThat(decode("'a,b',1,1")).isEqualTo("a,b 1 1");
        assertThat(((Reject) item(null, "a 1 1")).message()).contains("--events.delimiter");
        open("events", SOCKET, "--events.key", "card");
        assertThat(decode("Time;Card;Amount")).isEqualTo("nothing");
        assertThat(decode("1;a;1,5")).isEqualTo("a 1.5 1");
    }

    @Test
    void aCsvMessageHoldsOneRow() {
        open("events", TOPIC, "--events.format", "csv");
        assertThat(decode("key,amount,time")).isEqualTo("nothing");
        assertThat(decode("a,1,1\nb,2,2")).isEqualTo("malformed at 7");
        assertThat(decode("'a\r\nb',1,1\n")).isEqualTo("a\nb 1 1");
    }

    @Test
    void theKafkaKeyAndTimestampAreFields() {
        open("events", TOPIC, "--events.key", "@key,shop", "--events.time", "@timestamp");
        assertThat(decode("a|b", "{'shop':'c','amount':1}")).isEqualTo("a\\|b|c 1 " + TIMESTAMP);
        assertThat(decode(null, "{'shop':'c','amount':1}")).isEqualTo("key at 7");
        assertThat(decode("\u00FF", "{'shop':'c','amount':1}")).isEqualTo("charset at 7");
    }

    @Test
    void timeComesFromTheFieldUpToADayAheadOrFromTheWall() {
        long limit = NOW + 86_400_000;
        open("events", SOCKET, "--events.where", "key != beat");
        assertThat(decode("a,1," + limit)).isEqualTo("a 1 " + limit);
        assertThat(decode("a,1," + (limit + 1))).isEqualTo("future at 7");
        assertThat(decode("beat,,5")).isEqualTo("skipped 5");
        assertThat(decode("beat,," + (limit + 1))).isEqualTo("skipped");
        open("events", SOCKET, "--time", "processing", "--aggregates", "count");
        assertThat(decode("a,none")).isEqualTo("a 0 " + NOW);
    }

    @Test
    void aJoinKeyMayBeEmptyButNotMisnamed() {
        open("left", TOPIC, "--left.key", "a,b", "--left.keep", "b");
        assertThat(decode("{'a':1,'b':null,'time':1}")).isEqualTo("[] 1 {'b':null}");
        assertThat(decode("{'a':1,'B':2,'time':1}")).isEqualTo("key at 7");
    }

    @Test
    void rules() {
        open("rules", TOPIC);
        assertThat(decode("{'key':'a','window':'1h','time':5}")).isEqualTo("a 1h 5");
        assertThat(decode("{'key':'*','name':'fast','window':'PT1M'}")).isEqualTo("* name=fast 1min");
        assertThat(decode("{'key':'a','window':null}")).isEqualTo("a ended");
        assertThat(decode("{'key':'a','window':''}")).isEqualTo("a ended");
        assertThat(decode("{'key':'a'}")).isEqualTo("window at 7");
        assertThat(decode("{'key':'a','window':'0s'}")).isEqualTo("window at 7");
        assertThat(decode("{'key':'a','window':'1h','time':'soon'}")).isEqualTo("time at 7");
        assertThat(decode("{'key':'a','window':'1h','when':'sum >'}")).isEqualTo("condition at 7");
        assertThat(((Reject) item(null, "{'key':'a','window':60}")).message()).contains("--rules.unit");
        open("rules", TOPIC, "--rules.unit", "s", "--aggregates", "count");
        assertThat(((Rule) item(null, "{'key':'a','window':60,'when':'count > 2'}")).when())
                .hasSize(1);
        assertThat(decode("{'key':'a','window':60,'when':'sum > 2'}")).isEqualTo("condition at 7");
    }

    @Test
    void aRulesFieldsMayHaveOtherNames() {
        open("rules", TOPIC, "--rules.window", "span", "--rules.name", "label", "--rules.when", "if");
        Item rule = item(
                null, "{'key':'a','span':'1h','label':'fast','if':'sum <= 2','window':'1s','name':'x','when':'y'}");

        assertThat(Decoded.describe(rule)).isEqualTo("a name=fast 1h");
        assertThat(((Rule) rule).when()).isEqualTo(Conditions.thresholds("sum <= 2"));
    }

    @Test
    void aTombstoneEndsTheRuleThatItsKeyNames() {
        open("rules", TOPIC);
        assertThat(decode("a", null)).isEqualTo("a ended " + TIMESTAMP);
        assertThat(decode("a|fast", null)).isEqualTo("a name=fast ended " + TIMESTAMP);
        assertThat(decode(null, null)).isEqualTo("key at 7");
        decode("sso|42", "{'key':'sso|42','window':'1h'}");
        assertThat(decode("sso|42", null)).isEqualTo("sso|42 ended " + TIMESTAMP);
        open("rules", TOPIC, "--events.key", "a,b", "--rules.key", "@key");
        assertThat(decode("a|b|fast", "{'name':'fast','window':'1h'}")).isEqualTo("a|b name=fast 1h");
        assertThat(decode("a|b", null)).isEqualTo("a|b ended " + TIMESTAMP);
        assertThat(decode("*|fast", null)).isEqualTo("* name=fast ended " + TIMESTAMP);
    }

    @Test
    void noMessageThrowsOrSpoilsTheNext() {
        Random random = new Random(1);
        String signs = "{}[]',:\\\n\r\t -.e19a\u00FF\0";
        for (String good : List.of("{'key':'a','amount':1.5,'time':1,'x':[{'y':'z'}]}", "'a',1.5,1,'x'")) {
            if (good.startsWith("{")) {
                open("events", TOPIC, "--events.keep", "x");
            } else {
                open("events", SOCKET, "--events.keep", "all", "--events.columns", "key,amount,time,x");
            }
            String expected = decode(good);
            assertThat(expected).startsWith("a 1.5 1");
            for (int round = 0; round < 10_000; round++) {
                StringBuilder text = new StringBuilder(good);
                for (int edits = random.nextInt(1, 4); edits > 0; edits--) {
                    int at = random.nextInt(text.length());
                    text.replace(at, at + random.nextInt(3), "" + signs.charAt(random.nextInt(signs.length())));
                }
                decode(text.toString());
                assertThat(decode(good)).as("after %s", text).isEqualTo(expected);
            }
        }
    }
}
