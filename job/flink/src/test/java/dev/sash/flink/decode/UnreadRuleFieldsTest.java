package dev.sash.flink.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.core.spec.UsageException;
import dev.sash.flink.testing.Jobs;
import dev.sash.io.connector.file.FileItems;
import dev.sash.io.testing.Broker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rules whose name, time or condition stands in a field that the job does not read. */
class UnreadRuleFieldsTest extends FilesTestBase {
    private static final String LIMITS = """
            card,rule,window,condition,valid_from
            a,daily,1d,sum > 100,2023-01-01
            a,burst,10min,count > 1,2023-01-01
            """;

    private String job(Object rules) throws IOException {
        Path events = file("e.csv", "key,amount,time\na,1,2023-06-01 10:00\na,2,2023-06-01 10:05\n");
        return "--pipeline rolling --window 1s --events " + events + " --rules " + rules;
    }

    private String job(Broker broker, String topic) throws IOException {
        return job("kafka:" + topic) + " --kafka.stop latest --kafka.servers " + broker.servers();
    }

    private static ProducerRecord<byte[], byte[]> message(String topic, String key, String value) {
        return new ProducerRecord<>(
                topic,
                key == null ? null : key.getBytes(UTF_8),
                value == null ? null : value.replace('\'', '"').getBytes(UTF_8));
    }

    @Test
    void rulesOfAFileThatDifferInAnUnreadColumnAreRefused() throws IOException {
        String job = job(file("r.csv", LIMITS)) + " --rules.key card";

        assertThatThrownBy(() -> Jobs.rows(job.split(" ")))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("line 3", "not read: 'condition', 'rule'.", "--rules.name", "--rules.ignore");
        assertThat(Jobs.rows((job + " --rules.ignore Rule,condition").split(" ")))
                .hasSize(2);
        try (Jobs.Running named = Jobs.start((job + " --rules.name rule --rules.when condition").split(" "))) {
            named.awaitEnd();
            assertThat(named.rows()).filteredOn(row -> row.contains("\"rule\"")).hasSize(1);
            assertThat(named.metrics().totalsBy("unreadField", "field")).containsOnlyKeys("valid_from");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a,1h,,x~a,2h,,y                     | true
            a,1h,,~a,2h,,y                      | true
            a,1h,2023-01-01,x~a,2h,,y           | true
            a,1h,2023-01-01,x~b,1h,,~a,,2023-01-01,y | true
            a,1h,,x~a,2h,,x                     | false
            a,1h,,NULL~a,2h,,                   | false
            a,1h,,x~b,2h,,y                     | false
            a,1h,2023-01-01,x~a,2h,2023-02-01,y | false
            a,1h,,x~a,2h,2023-02-01,y           | false
            """)
    void onlyARuleThatTakesAnothersPlaceIsCompared(String rules, boolean refused) throws IOException {
        Path path = file("r.csv", "key,window,time,note\n" + rules.replace('~', '\n'));
        Decoded input = Decoded.input("rules", path);
        try (FileItems items = new FileItems(input.schema(), () -> 0)) {
            if (refused) {
                assertThatThrownBy(items::readAhead).hasMessageContaining("not read: 'note'.");
            } else {
                assertThat(items.readAhead()).isSubsetOf("note");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            --rules.time tme      | no record of --rules kafka:TOPIC has the field 'tme' (--rules.time)
            --rules.when iff      | Not read: 'tags'
            --rules.where kye!=b  | has the field 'kye' (--rules.where)
            --rules.window span   | has no good record
            --rules.key key       | not read: 'tags'
            """)
    void theRulesThatATopicHoldsAreJudgedAsAFileIs(String option, String cause) throws IOException {
        Broker broker = Broker.shared();
        String topic = broker.topic("rules", 2);
        broker.send(List.of(
                message(topic, null, "{'key':'a','window':'1h','time':'2027-01-01','tags':[1]}"),
                message(topic, null, "{'key':'a','window':'2h','time':'2027-01-01','tags':[2]}")));

        try (Jobs.Running job = Jobs.start((job(broker, topic) + " " + option).split(" "))) {
            assertThat(job.awaitFailure()).hasStackTraceContaining(cause.replace("TOPIC", topic));
            assertThat(job.metrics().total("recordsIn")).isZero();
        }
    }

    @Test
    void onATopicAnUpdateOrATombstoneSaysThatARuleIsReplaced() throws IOException {
        Broker broker = Broker.shared();
        String topic = broker.topic("rules", 1);
        broker.send(List.of(
                message(topic, "{\"id\":1}", "{'key':'a','window':'1min','source':{'lsn':1}}"),
                message(topic, "{\"id\":1}", "{'key':'a','window':'2min','source':{'lsn':2}}"),
                message(topic, "{\"id\":1}", null),
                message(topic, "{\"id\":2}", "{'key':'a','window':'1h','source':{'lsn':3}}")));

        try (Jobs.Running job = Jobs.start(job(broker, topic).split(" "))) {
            job.awaitEnd();
            assertThat(job.rows()).last().asString().contains("\"sum\":3");
            assertThat(job.metrics().totalsBy("unreadField", "field")).containsOnlyKeys("source.lsn");
        }
    }

    @Test
    void rulesThatCameWhileTheJobRanDoNotStopItsRestore() throws IOException {
        Broker broker = Broker.shared();
        String events = broker.topic("events", 1);
        String rules = broker.topic("rules", 1);
        String[] options = ("--pipeline rolling --emit arrival --rules.name label --events kafka:" + events
                        + " --rules kafka:" + rules + " --window 1s --kafka.servers " + broker.servers())
                .split(" ");
        broker.send(List.of(message(events, null, "{'key':'a','amount':1,'time':'2023-06-01 10:00'}")));
        String savepoint;
        try (Jobs.Running job = Jobs.start(options)) {
            job.awaitRows(1);
            broker.send(List.of(message(rules, null, "{'key':'a','window':'1h','author':'kim'}")));
            job.awaitThat(() -> job.metrics().total("recordsIn") == 2);
            savepoint = job.stop();
        }
        broker.send(List.of(message(events, null, "{'key':'a','amount':2,'time':'2023-06-01 10:05'}")));
        try (Jobs.Running job = Jobs.start(Jobs.restoring(savepoint, 1), options)) {
            assertThat(job.awaitRows(1)).singleElement().asString().contains("\"sum\":3");
        }
    }
}
