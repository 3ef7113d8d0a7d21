package dev.sash.flink.streams;

import static dev.sash.flink.streams.Streams.DAY;
import static dev.sash.flink.streams.Streams.MIDNIGHT;
import static dev.sash.flink.streams.Streams.assertNothingLate;
import static dev.sash.flink.streams.Streams.awaitSilence;
import static dev.sash.flink.streams.Streams.event;
import static dev.sash.flink.streams.Streams.field;
import static dev.sash.flink.streams.Streams.onKafka;
import static dev.sash.flink.streams.Streams.sums;
import static dev.sash.flink.testing.Jobs.parallel;
import static dev.sash.flink.testing.Jobs.restoring;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.flink.testing.Jobs;
import dev.sash.io.connector.kafka.KafkaClients;
import dev.sash.io.testing.Broker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Topics as they are in production: uneven, cut by retention, quiet, and with stray times. */
class RightByDefaultTest {
    private static final String UNPAID = "--pipeline interval-join --join-mode anti --lower -1min --upper 15min";

    private final Broker broker = Broker.shared();

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aBacklogThatArrivesOnePartitionAtATimeCallsNoPaidOrderUnpaid(int parallelism) throws InterruptedException {
        String orders = broker.topic("orders", 1);
        String payments = broker.topic("payments", 3);
        broker.send(orders, 0, minutes(0, 1, 0));
        broker.send(orders, event("unpaid", 1, 3600), event("recent", 1, DAY));
        broker.send(payments, event("earlier", 1, -600));
        String inputs = " --idle-after 3s --left kafka:" + orders + " --right kafka:" + payments;
        try (Jobs.Running job = onKafka(parallel(parallelism), UNPAID + inputs)) {
            awaitSilence(job, "right");
            for (int partition = 0; partition < 3; partition++) {
                broker.send(payments, partition, minutes(partition, 3, 30));
                Thread.sleep(700);
            }
            broker.send(payments, event("later", 1, DAY));

            assertThat(field("key", job.awaitRows(1))).containsExactly("unpaid");
            assertNothingLate(job);
        }
    }

    private static List<String> minutes(int first, int step, int seconds) {
        return IntStream.iterate(first, minute -> minute < 55, minute -> minute + step)
                .mapToObj(minute -> event("order" + minute, 1, 60L * minute + seconds))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {" --kafka.stop latest", " --kafka.stop never"})
    void oneStrayTimeMakesNothingLate(String stop) {
        String events = broker.topic("events", 1);
        List<String> records = new ArrayList<>();
        IntStream.range(0, 20_000).forEach(second -> records.add(event("k", 1, second)));
        records.set(99, event("stray", 1, 730 * DAY));
        broker.send(events, 0, records);
        String options = "--pipeline sliding --window 1h --slide 1h --events kafka:" + events + stop;
        try (Jobs.Running job = onKafka(parallel(1), options)) {
            assertThat(sums(job.awaitRows(5))).startsWith("3599", "3600", "3600", "3600", "3600");
            if (stop.endsWith("never")) {
                awaitSilence(job, "events");
                broker.send(events, event("k", 1, 20_000), event("k", 1, 21_600));
                assertThat(sums(job.awaitRows(6))).last().isEqualTo("2001");
            }
            assertNothingLate(job);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"state", "sql"})
    void anOrderWhosePaymentRetentionHasDeletedIsPartial(String approach) {
        String orders = broker.topic("orders", 1);
        String payments = broker.topic("payments", 1);
        broker.send(orders, event("cut", 1, 0), event("paid", 1, 3000), event("unpaid", 1, 4000));
        broker.send(payments, event("cut", 1, 30), event("paid", 1, 3030));
        KafkaClients.answer(broker.admin()
                .deleteRecords(Map.of(new TopicPartition(payments, 0), RecordsToDelete.beforeOffset(1)))
                .all());
        String inputs = " --kafka.stop latest --left kafka:" + orders + " --right kafka:" + payments;
        try (Jobs.Running job = onKafka(parallel(2), UNPAID + inputs + " --approach " + approach)) {
            job.awaitEnd();
            List<String> rows = job.rows().stream().sorted().toList();
            assertThat(field("key", rows)).containsExactly("cut", "unpaid");
            assertThat(field("partial", rows)).containsExactly("true", "");
        }
    }

    @Test
    void anOrderJustAfterAStartAtLatestIsPartial() {
        String orders = broker.topic("orders", 1);
        String payments = broker.topic("payments", 1);
        broker.send(payments, event("prepaid", 1, 0));
        String inputs = " --kafka.start latest --left kafka:" + orders + " --right kafka:" + payments;
        try (Jobs.Running job = onKafka(parallel(1), UNPAID + inputs)) {
            job.awaitThat(() -> job.metrics().total("waitedFor") > 0);
            broker.send(orders, event("prepaid", 1, 10), event("unpaid", 1, 600), event("recent", 1, DAY));
            broker.send(payments, event("other", 1, 20), event("later", 1, DAY));
            assertThat(field("partial", job.awaitRows(2))).containsExactly("true", "");
        }
    }

    @Test
    void aRuleOfThirtyDaysIsEnforcedAndOneThatComesLaterIsUndecided() {
        String events = broker.topic("events", 1);
        String rules = broker.topic("rules", 1);
        broker.send(rules, "{\"key\":\"a\",\"window\":\"30d\",\"when\":\"sum > 2000\"}");
        for (long day = 0; day < 27; day += 9) {
            broker.send(events, event("a", 900, day * DAY), event("b", 900, day * DAY));
        }
        broker.send(events, event("other", 1, 20 * DAY));
        String options = "--pipeline rolling --events kafka:" + events + " --rules kafka:" + rules;
        String savepoint;
        try (Jobs.Running job = onKafka(parallel(1), options)) {
            awaitSilence(job, "events");
            assertThat(sums(job.awaitRows(1))).containsExactly("2700");
            savepoint = job.stop();
        }
        broker.send(rules, "{\"key\":\"b\",\"window\":\"30d\",\"when\":\"sum > 2000\"}");
        broker.send(events, event("a", 900, 27 * DAY), event("b", 900, 27 * DAY));
        try (Jobs.Running job = onKafka(restoring(savepoint, 2), options + " --kafka.stop latest")) {
            job.awaitEnd();
            assertThat(job.rows())
                    .singleElement()
                    .asString()
                    .contains("\"key\":\"a\"")
                    .endsWith("\"sum\":3600,\"count\":4}");
            assertThat(job.metrics().total("undecidedRows")).isOne();
            assertThat(job.rejects()).isEmpty();
        }
    }

    @Test
    void aBreachThatEndsIsCleared() {
        String events = broker.topic("events", 1);
        String rules = broker.topic("rules", 1);
        broker.send(rules, "{\"key\":\"a\",\"window\":\"10s\",\"when\":\"sum > 100\"}");
        broker.send(events, event("a", 150, 1), event("a", 20, 11));
        String inputs = " --kafka.stop latest --events kafka:" + events + " --rules kafka:" + rules;
        try (Jobs.Running job = onKafka(parallel(1), "--pipeline sliding --slide 10s --emit change" + inputs)) {
            job.awaitEnd();
            assertThat(sums(job.rows())).containsExactly("150", "20");
            assertThat(field("alert", job.rows())).containsExactly("", "cleared");
        }
    }

    @Test
    void aQuietClockCountsSilenceFromTheLastRecordsTimestamp() {
        String orders = broker.topic("orders", 1);
        String payments = broker.topic("payments", 1);
        long now = (System.currentTimeMillis() - MIDNIGHT) / 1000;
        long written = now - 3 * DAY;
        broker.send(List.of(new ProducerRecord<>(
                payments,
                0,
                MIDNIGHT + written * 1000,
                null,
                event("old", 1, written).getBytes(UTF_8))));
        broker.send(orders, event("unpaid", 1, now - 3600), event("recent", 1, now));
        String inputs = " --quiet-clock wall --left kafka:" + orders + " --right kafka:" + payments;
        try (Jobs.Running job = onKafka(parallel(1), UNPAID + inputs)) {
            assertThat(field("key", job.awaitRows(1))).containsExactly("unpaid");
        }
    }

    @Test
    void theMaxDelayThatIsReportedLeavesNothingLate() {
        String events = broker.topic("events", 1);
        broker.send(
                events,
                0,
                IntStream.range(0, 3000)
                        .mapToObj(i -> event("k", 1, i % 10 == 9 ? i - 40 : i))
                        .toList());
        String options = "--pipeline rolling --window 1min --kafka.stop latest --events kafka:" + events;
        long needed;
        try (Jobs.Running job = onKafka(parallel(1), options)) {
            job.awaitEnd();
            assertThat(job.metrics().total("recordsLate")).isEqualTo(300);
            needed = job.metrics().total("maxDelayNeeded");
        }
        assertThat(needed).isEqualTo(38_000);
        try (Jobs.Running job = onKafka(parallel(1), options + " --max-delay " + needed + "ms")) {
            job.awaitEnd();
            assertNothingLate(job);
        }
    }

    /** The clock jumps over a weekend, or to the end of the input. */
    @ParameterizedTest
    @CsvSource({"1, never", "2, never", "1, latest", "2, latest"})
    void aSnapshotIsTakenBetweenTheRowsOfOneJump(int parallelism, String stop) {
        String events = broker.topic("events", 1);
        broker.send(
                events,
                0,
                IntStream.range(0, 20).mapToObj(key -> event("k" + key, 1, 0)).toList());
        String monday = "{\"key\":\"beat\",\"time\":" + (MIDNIGHT + 3 * DAY * 1000) + "}";
        if (stop.equals("never")) {
            broker.send(events, monday, monday, monday);
        }
        String options =
                "--pipeline sliding --window 1d --slide 1s --events.where key!=beat --output /dev/null --events kafka:"
                        + events;
        String savepoint;
        long before;
        try (Jobs.Running job = onKafka(parallel(parallelism), options + " --kafka.stop " + stop)) {
            job.awaitThat(() -> job.metrics().total("rowsOut") > 0);
            savepoint = job.stop();
            before = job.metrics().total("rowsOut");
        }
        try (Jobs.Running job = onKafka(restoring(savepoint, 3), options + " --kafka.stop latest")) {
            job.awaitEnd();
            assertThat(job.metrics().total("rowsOut")).isPositive().isEqualTo(20 * DAY - before);
        }
    }
}
