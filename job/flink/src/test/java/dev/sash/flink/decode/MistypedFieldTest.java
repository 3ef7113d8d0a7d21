package dev.sash.flink.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.core.record.Event;
import dev.sash.core.record.Item;
import dev.sash.core.record.Origin;
import dev.sash.core.record.Rule;
import dev.sash.core.record.Skipped;
import dev.sash.core.spec.UsageException;
import dev.sash.flink.testing.Jobs;
import dev.sash.io.decode.MessageDecoder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MistypedFieldTest {
    private static final String EVENT = "{'key':'a','amount':1,'time':1}";
    private static final String RULE = "{'key':'a','window':'1h'}";

    private final List<String> warnings = new ArrayList<>();
    private MessageDecoder decoder;

    private void open(String input, String options) {
        Decoded decoded = Decoded.input(input, "kafka:topic", (options + " --max-rejects 3").split(" "));
        decoder = new MessageDecoder(decoded.schema(), warnings::add);
    }

    private Item decode(String text) {
        byte[] value = text.replace('\'', '"').getBytes(UTF_8);
        return decoder.decode(value, null, MessageDecoder.NO_TIMESTAMP, Origin.kafka("topic", 0, 7, value), 1000);
    }

    private static String with(String record, String more) {
        return record.replace("}", "," + more + "}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            rules  | --rules.time     | tss      | {'key':'a','window':'1h','ts':5}          | 'key', 'window', 'ts'
            rules  | --rules.name     | r.nam    | {'key':'a','r':{'name':'x'},'window':'1h'} | 'key', 'r.name', 'window'
            rules  | --rules.when     | iff      | {'key':'a','window':'1h','if':[{'x':1}]}  | 'key', 'window', 'if'
            rules  | --rules.where    | kye!=b   | {'key':'a','window':'1h'}                 | 'key', 'window'
            events | --events.id      | rfe      | {'key':'a','amount':1,'time':1,'ref':2}   | 'key', 'amount', 'time', 'ref'
            events | --events.keep    | amout    | {'key':'a','amount':1,'time':1}           | 'key', 'amount', 'time'
            events | --events.where   | amout=1  | {'key':'a','amount':1,'time':1}           | 'key', 'amount', 'time'
            events | --events.where   | amout!=1 | {'key':'a','amount':1,'time':1}           | 'key', 'amount', 'time'
            left   | --left.keep      | itme     | {'key':'a','time':1,'item':'tea'}         | 'key', 'time', 'item'
            """)
    void theFirstRecordWarnsOnceOfTheOptionAndTheFieldsThatItHas(
            String input, String option, String value, String record, String names) {
        open(input, option + " " + value);
        decode(record);
        assertThat(warnings).hasSize(1);
        decode(record);
        assertThat(warnings)
                .singleElement()
                .asString()
                .contains("(" + option + ")")
                .endsWith(" has: " + names);
    }

    @Test
    void aCsvRecordShowsItsColumns() {
        open("rules", "--rules.format csv --rules.time ts");
        decode("a,1h");
        assertThat(warnings).isEmpty();
        decode("a,1h,5");
        assertThat(warnings).singleElement().asString().endsWith("'key', 'window', 'time'");
    }

    @Test
    void rulesThatOnlyLackTheFieldsAreHealthy() {
        open("rules", "--rules.time ts --rules.name label --rules.when if");
        for (int i = 0; i < 5; i++) {
            assertThat(decode(RULE)).isInstanceOf(Rule.class);
        }
        decode(with(RULE, "'label':'fast'"));
        assertThat(warnings).isEmpty();
    }

    @Test
    void rulesInDoubtNeverFailAndTheFieldTakesTheWarningBack() {
        open("rules", "--rules.name label");
        for (int i = 0; i < 5; i++) {
            assertThat(decode(with(RULE, "'author':'kim'"))).isInstanceOf(Rule.class);
        }
        decode(with(RULE, "'label':'fast'"));
        decode(with(RULE, "'author':'kim'"));
        assertThat(warnings).hasSize(2).last().asString().startsWith("Not mistyped after all: 'label' (--rules.name)");
    }

    @Test
    void fieldsThatNobodyNamedGiveNoWarning() {
        open("rules", "--rules.key key");
        assertThat(decode(with(RULE, "'author':'kim'"))).isInstanceOf(Rule.class);
        assertThat(warnings).isEmpty();
    }

    @Test
    void aHeartbeatNeedsOnlyTheFieldsOfTheWhere() {
        open("events", "--events.where type=sale --events.id ref --events.keep shop");
        for (int i = 0; i < 5; i++) {
            assertThat(decode("{'type':'beat','time':1}")).isEqualTo(new Skipped(1, null));
        }
        assertThat(warnings).isEmpty();
    }

    @Test
    void aRecordThatAnUnseenFieldSkipsIsSuspect() {
        open("events", "--events.where type=sale");
        assertThat(((Skipped) decode(EVENT)).suspicion()).endsWith("'type' (--events.where)");
    }

    @Test
    void aStreamThatIsAllSkippedByAnUnseenFieldFails() throws IOException {
        String options =
                "--pipeline rolling --window 1h --max-rejects 2 --events.where amout=1 --events socket://127.0.0.1:";
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Jobs.Running job = Jobs.start((options + server.getLocalPort()).split(" "))) {
            server.setSoTimeout(30_000);
            try (Socket peer = server.accept()) {
                peer.getOutputStream().write("a,1,1\na,1,2\n".getBytes(UTF_8));
                assertThat(job.awaitFailure()).hasStackTraceContaining("has the field 'amout' (--events.where)");
            }
        }
    }

    @Test
    void aStreamWhoseFirstEventsAllLackTheIdFails() {
        open("events", "--events.id ref");
        decoder.requireIds(3);
        decode(EVENT);
        decode(EVENT);
        assertThatThrownBy(() -> decode(EVENT))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("'ref'", "--events.id", "'amount'");
    }

    @Test
    void onceOneHasHadTheIdOthersMayLackIt() {
        open("events", "--events.id ref");
        decoder.requireIds(3);
        decode(with(EVENT, "'ref':null"));
        for (int i = 0; i < 5; i++) {
            assertThat(decode(EVENT)).isInstanceOf(Event.class);
        }
        assertThat(warnings).isEmpty();
    }
}
