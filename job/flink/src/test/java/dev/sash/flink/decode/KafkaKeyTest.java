package dev.sash.flink.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.core.record.Item;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Origin;
import dev.sash.core.record.Reject;
import dev.sash.flink.spec.JobSpec;
import dev.sash.flink.testing.Jobs;
import dev.sash.io.decode.MessageDecoder;
import dev.sash.io.testing.Broker;
import java.util.HexFormat;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KafkaKeyTest {
    private static final String RECORD = "{\"time\":\"2021-01-29\"}";

    private MessageDecoder decoder;

    private void open(String input, String options) {
        Decoded decoded = Decoded.input(input, "kafka:topic", options.split(" "));
        decoder = new MessageDecoder(decoded.schema());
    }

    /** A key that begins with 0x is bytes. */
    private static byte[] bytes(String key) {
        return key.startsWith("0x") ? HexFormat.of().parseHex(key.substring(2)) : key.getBytes(UTF_8);
    }

    private Item decode(String key, String value) {
        byte[] bytes = value == null ? null : value.getBytes(UTF_8);
        return decoder.decode(bytes, bytes(key), 5, Origin.kafka("topic", 0, 7, new byte[0]), Decoded.NOW);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            @key                           ; c7                  ; c7
            @key --left.key-format text    ; "c7"                ; "c7"
            @key --left.key-format json    ; "c\\u0037"           ; c7
            @key --left.key-format json    ; 1001                ; 1001
            @key --left.key-format json    ; null                ; ``
            @key.id --left.key-format json ; {"id":7}            ; 7
            @key.p.a,@key.p.b              ; {"p":{"b":2,"a":1}} ; 1|2
            @key --left.key-format int32   ; 0xfffffffe          ; -2
            @key --left.key-format int64   ; 0x00000000000003e9  ; 1001
            """)
    void reads(String options, String key, String expected) {
        open("left", "--left.key " + options);
        assertThat(((Keyed) decode(key, RECORD)).key()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            @key                         ; "c7"               ; --left.key-format json
            @key                         ; {"id":7}           ; @key.id
            @key                         ; 0x0000000000000007 ; --left.key-format int64
            @key                         ; 0x00000000000003e9 ; --left.key-format int64
            @key                         ; 0x00000041         ; --left.key-format int32
            @key                         ; 0x00000000010e     ; looks binary
            @key --left.key-format int64 ; 1001               ; has 4 bytes
            @key --left.key-format json  ; c7                 ; is not JSON
            @key --left.key-format json  ; {"id":7}           ; not a single value
            @key.id                      ; {"Id":7}           ; the Kafka key has no field '@key.id'
            """)
    void rejects(String options, String key, String cause) {
        open("left", "--left.key " + options);
        assertThat(((Reject) decode(key, RECORD)).message()).contains(cause);
    }

    @Test
    void onlyJsonKeysHaveFields() {
        assertThatThrownBy(() -> open("left", "--left.key @key.id --left.key-format int64"))
                .hasMessageContaining("@key.id needs --left.key-format json");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            key                                  ; a\\|b                  ; a|b ended 5
            key                                  ; a\\|b|fast             ; a|b name=fast ended 5
            key                                  ; DOMAIN\\kim            ; DOMAIN\\kim ended 5
            @key                                 ; a\\|b                  ; a\\|b ended 5
            key --rules.key-format json          ; "c7"                  ; c7 ended 5
            key --rules.key-format int64         ; 0x00000000000003e9    ; 1001 ended 5
            @key.card --rules.name @key.rule     ; {"card":7,"rule":"x"} ; 7 name=x ended 5
            """)
    void aTombstoneEndsARuleThatCompactionHasRemoved(String options, String key, String rule) {
        open("rules", "--rules.key " + options);
        assertThat(Decoded.describe(decode(key, null))).isEqualTo(rule);
    }

    @Test
    void anOptionThatSpellsKeysAsBeforeKeepsTheStateAndTheName() {
        JobSpec before =
                Decoded.input("left", "kafka:topic", "--left.key", "@key").job();
        JobSpec told = Decoded.input(
                        "left", "kafka:topic", "--left.key=@key", "--left.key-format=text", "--left.key-type=text")
                .job();
        JobSpec other = Decoded.input("left", "kafka:topic", "--left.key=@key", "--left.key-format=json")
                .job();

        assertThat(told.fixedOptions()).isEqualTo(before.fixedOptions()).isNotEqualTo(other.fixedOptions());
        assertThat(told.name()).isEqualTo(before.name());
    }

    @Test
    void topicsWhoseKeysAreEncodedDifferentlyAreJoined() {
        Broker broker = Broker.shared();
        String left = broker.topic("left", 1);
        String right = broker.topic("right", 1);
        broker.send(List.of(
                new ProducerRecord<>(left, bytes("0x0000000000000007"), bytes(RECORD)),
                new ProducerRecord<>(right, bytes("\"7\""), bytes(RECORD))));
        String options = "--pipeline window-join --window 1d --join-mode full --left.key @key --right.key @key"
                + " --kafka.stop latest --left kafka:" + left + " --right kafka:" + right + " --kafka.servers "
                + broker.servers();

        try (Jobs.Running job = Jobs.start(options.split(" "))) {
            job.awaitEnd();
            assertThat(job.rows()).isEmpty();
            assertThat(String.join("", job.rejects())).contains("--left.key-format int64", "--right.key-format json");
        }
        assertThat(Jobs.rows((options + " --left.key-format int64 --right.key-format json").split(" ")))
                .singleElement()
                .asString()
                .startsWith("{\"key\":\"7\",\"left\":" + RECORD + ",\"right\":" + RECORD);
    }
}
