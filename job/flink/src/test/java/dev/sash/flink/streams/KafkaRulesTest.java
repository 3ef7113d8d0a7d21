package dev.sash.flink.streams;

import static dev.sash.flink.streams.Streams.MIDNIGHT;
import static dev.sash.flink.streams.Streams.assertNothingLate;
import static dev.sash.flink.streams.Streams.awaitRead;
import static dev.sash.flink.streams.Streams.awaitSilence;
import static dev.sash.flink.streams.Streams.event;
import static dev.sash.flink.streams.Streams.field;
import static dev.sash.flink.streams.Streams.onKafka;
import static dev.sash.flink.streams.Streams.rule;
import static dev.sash.flink.streams.Streams.sums;
import static dev.sash.flink.testing.Jobs.parallel;
import static dev.sash.flink.testing.Jobs.restoring;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.flink.testing.Jobs;
import dev.sash.io.connector.kafka.KafkaClients;
import dev.sash.io.testing.Broker;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class KafkaRulesTest {
    private static final long TEN = 10 * 3600;

    private final Broker broker = Broker.shared();
    private final String events = broker.topic("events", 1);
    private final String rules = broker.topic("rules", 1);
    private final String options =
            "--pipeline rolling --window 1min --events kafka:" + events + " --rules kafka:" + rules;

    @Test
    void rulesLoadBeforeEvents() {
        broker.send(
                rules,
                0,
                IntStream.range(0, 50_000)
                        .mapToObj(i -> rule("other" + i, "5min", 0))
                        .toList());
        broker.send(rules, rule("k", "1h", 0));
        broker.send(events, event("k", 10, 0), event("k", 5, 1800));
        try (Jobs.Running job = onKafka(parallel(2), options + " --emit arrival")) {
            assertThat(sums(job.awaitRows(2))).containsExactly("10", "15");
        }
    }

    @Test
    void rulesOutliveTheirTopicAndARescale() {
        broker.send(rules, rule("k", "1h", 0));
        broker.send(events, event("k", 10, 0));
        String savepoint;
        try (Jobs.Running job = onKafka(parallel(1), options)) {
            job.awaitRows(1);
            savepoint = job.stop();
        }
        KafkaClients.answer(broker.admin()
                .deleteRecords(Map.of(new TopicPartition(rules, 0), RecordsToDelete.beforeOffset(1)))
                .all());
        broker.send(events, event("k", 5, 1800));
        try (Jobs.Running job = onKafka(restoring(savepoint, 3), options)) {
            assertThat(sums(job.awaitRows(1))).containsExactly("15");
        }
    }

    @Test
    void anOlderRuleNeverWinsAndBadRulesAreRejectedOnce() {
        broker.send(rules, rule("k", "1h", TEN), rule("k", "1min", TEN - 3600), "{", rule("long", "400d", 0));
        broker.send(events, event("k", 10, TEN), event("k", 5, TEN + 1200));
        String savepoint;
        try (Jobs.Running job = onKafka(parallel(1), options + " --max-window 1d")) {
            assertThat(sums(job.awaitRows(2))).containsExactly("10", "15");
            assertThat(field("reason", job.awaitRejects(2))).containsExactly("malformed", "window");
            savepoint = job.stop();
        }
        broker.send(rules, "{\"key\":\"new\"}");
        broker.send(events, event("k", 1, TEN + 2400));
        try (Jobs.Running job = onKafka(restoring(savepoint, 1), options + " --max-window 1d")) {
            assertThat(sums(job.awaitRows(1))).containsExactly("16");
            assertThat(job.awaitRejects(1)).singleElement().asString().contains("offset 4");
        }
    }

    @Test
    void anEmptyRulesTopicHoldsNothingAndItsNewPartitionsAreRead() {
        broker.send(events, event("k", 1, 0));
        try (Jobs.Running job = onKafka(parallel(1), options)) {
            job.awaitRows(1);
            awaitSilence(job, "events");
            broker.send(events, event("k", 2, 30));
            assertThat(sums(job.awaitRows(2))).containsExactly("1", "3");

            broker.grow(rules, 2);
            broker.send(rules, 1, List.of(rule("k", "1h", 100)));
            awaitRead(job, 3);
            broker.send(events, event("k", 4, 1800));
            assertThat(sums(job.awaitRows(3))).containsExactly("1", "3", "7");
            assertNothingLate(job);
        }
    }

    @Test
    void rulesOfSeveralPartitionsAreTakenInTheOrderWritten() {
        broker.grow(rules, 3);
        broker.send(IntStream.range(0, 300)
                .mapToObj(i -> new ProducerRecord<byte[], byte[]>(
                        rules,
                        (i + i / 3) % 3,
                        MIDNIGHT + i,
                        null,
                        rule("k" + i / 3, i % 3 == 2 ? "1h" : "1s", 0).getBytes(UTF_8)))
                .toList());
        for (long second : List.of(0L, 1800L)) {
            broker.send(
                    events,
                    0,
                    IntStream.range(0, 100)
                            .mapToObj(key -> event("k" + key, 1, second))
                            .toList());
        }
        try (Jobs.Running job = onKafka(parallel(1), options + " --kafka.stop latest")) {
            job.awaitEnd();
            assertThat(sums(job.rows().subList(100, 200))).containsOnly("2");
        }
    }
}
