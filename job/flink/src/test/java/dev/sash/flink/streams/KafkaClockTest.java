package dev.sash.flink.streams;

import static dev.sash.flink.streams.Streams.DAY;
import static dev.sash.flink.streams.Streams.MIDNIGHT;
import static dev.sash.flink.streams.Streams.assertNothingLate;
import static dev.sash.flink.streams.Streams.awaitRead;
import static dev.sash.flink.streams.Streams.awaitSilence;
import static dev.sash.flink.streams.Streams.event;
import static dev.sash.flink.streams.Streams.field;
import static dev.sash.flink.streams.Streams.onKafka;
import static dev.sash.flink.streams.Streams.sums;
import static dev.sash.flink.testing.Jobs.parallel;
import static dev.sash.flink.testing.Jobs.restoring;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sash.flink.testing.Jobs;
import dev.sash.io.connector.kafka.KafkaClients;
import dev.sash.io.testing.Broker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class KafkaClockTest {
    private static final String SLIDING = "--pipeline sliding --window 10s --slide 10s --events kafka:";

    private final Broker broker = Broker.shared();

    private static void assertStaysAt(Jobs.Running job, int rows) {
        await().during(Duration.ofMillis(1200)).until(() -> job.rows().size() == rows);
    }

    @Test
    void partitionsAndReadersWithNothingToReadHoldNoWindowOpen() {
        String events = broker.topic("events", 3);
        broker.send(events, 1, List.of(event("k", 1, 1), event("k", 2, 2), event("k", 4, 11)));
        try (Jobs.Running job = onKafka(parallel(4), SLIDING + events)) {
            assertThat(sums(job.awaitRows(1))).containsExactly("3");
            awaitSilence(job, "events");
            assertThat(job.rows()).hasSize(1);
        }
    }

    @Test
    void aNewPartitionIsReadFromItsBeginning() {
        String events = broker.topic("events", 1);
        broker.send(events, event("k", 1, 1));
        try (Jobs.Running job = onKafka(parallel(2), SLIDING + events)) {
            awaitRead(job, 1);
            broker.grow(events, 2);
            broker.send(events, 1, List.of(event("k", 2, 2), event("k", 4, 11)));
            assertThat(sums(job.awaitRows(1))).containsExactly("3");
            assertNothingLate(job);
        }
    }

    @Test
    void aClosedWindowStaysClosedAfterARestore() {
        String events = broker.topic("events", 1);
        broker.send(events, event("k", 1, 1), event("k", 2, 15));
        String savepoint;
        try (Jobs.Running job = onKafka(parallel(1), SLIDING + events)) {
            assertThat(sums(job.awaitRows(1))).containsExactly("1");
            savepoint = job.stop();
        }
        broker.send(events, event("k", 100, 2), event("k", 4, 25));
        try (Jobs.Running job = onKafka(restoring(savepoint, 2), SLIDING + events)) {
            assertThat(sums(job.awaitRows(1))).containsExactly("2");
            assertThat(field("reason", job.awaitRejects(1))).containsExactly("late");
        }
    }

    @Test
    void aStopLongerThanTheTtlLosesNothing() throws InterruptedException {
        String left = broker.topic("left", 1);
        String right = broker.topic("right", 1);
        String options = "--pipeline ttl-join --ttl 1001ms --left kafka:" + left + " --right kafka:" + right;
        broker.send(left, event("k", 1, 0));
        broker.send(right, event("other", 1, 0));
        String savepoint;
        try (Jobs.Running job = onKafka(parallel(1), options)) {
            awaitRead(job, 2);
            savepoint = job.stop();
        }
        Thread.sleep(1_100);
        broker.send(right, event("k", 2, 1));
        try (Jobs.Running job = onKafka(restoring(savepoint, 1), options + " --kafka.stop latest")) {
            job.awaitEnd();
            assertThat(field("key", job.rows())).containsExactly("k");
        }
    }

    @Test
    void aSilentJoinInputYieldsNoUnmatchedRow() {
        String orders = broker.topic("orders", 1);
        String payments = broker.topic("payments", 1);
        broker.send(orders, event("paid", 1, 10), event("unpaid", 1, 11), event("recent", 1, DAY));
        broker.send(payments, event("earlier", 1, 0));
        String options = "--pipeline interval-join --join-mode anti --lower 0s --upper 1min";
        try (Jobs.Running job =
                onKafka(parallel(2), options + " --left kafka:" + orders + " --right kafka:" + payments)) {
            awaitSilence(job, "right");
            assertStaysAt(job, 0);
            broker.send(payments, event("paid", 1, 20), event("later", 1, 3600));
            assertThat(field("key", job.awaitRows(1))).containsExactly("unpaid");
            assertNothingLate(job);
        }
    }

    @Test
    void theQuietClockRunsOnAtTheWallClocksPace() {
        String events = broker.topic("events", 2);
        broker.send(events, event("k", 1, 9));
        try (Jobs.Running job = onKafka(parallel(1), SLIDING + events + " --quiet-clock wall")) {
            assertThat(sums(job.awaitRows(1))).containsExactly("1");
        }
    }

    @Test
    void heartbeatsCloseAWindow() {
        String events = broker.topic("events", 1);
        String beat = "{\"key\":\"beat\",\"time\":" + (MIDNIGHT + 11_000) + "}";
        broker.send(events, event("k", 1, 1), beat, beat);
        try (Jobs.Running job = onKafka(parallel(1), SLIDING + events + " --idle-after 1h --events.where key!=beat")) {
            assertThat(sums(job.awaitRows(1))).containsExactly("1");
            assertThat(job.metrics().total("recordsSkipped")).isEqualTo(2);
            assertThat(job.rejects()).isEmpty();
        }
    }

    @Test
    void aTimeBeyondItsKafkaTimestampDoesNotMakeOthersLate() {
        String events = broker.topic("events", 1);
        broker.send(List.of(
                new ProducerRecord<>(
                        events,
                        0,
                        MIDNIGHT + 1_000,
                        null,
                        event("wrong", 1, DAY).getBytes(UTF_8)),
                new ProducerRecord<>(
                        events, 0, MIDNIGHT + 2_000, null, event("k", 2, 2).getBytes(UTF_8))));
        try (Jobs.Running job = onKafka(parallel(1), SLIDING + events + " --kafka.stop latest")) {
            job.awaitEnd();
            assertThat(sums(job.rows())).containsExactly("2", "1");
            assertNothingLate(job);
        }
    }

    @Test
    void anOpenTransactionHoldsTheClockAndAnAbortedOneDoesNot() {
        String events = broker.topic("events", 2);
        try (KafkaProducer<byte[], byte[]> producer = broker.producer(Map.of("transactional.id", events))) {
            producer.initTransactions();
            producer.beginTransaction();
            KafkaClients.answer(producer.send(
                    new ProducerRecord<>(events, 1, null, event("k", 100, 1).getBytes(UTF_8))));
            broker.send(events, 1, List.of(event("k", 2, 2)));
            broker.send(events, 0, List.of(event("k", 1, 1), event("k", 4, 30)));
            try (Jobs.Running job = onKafka(parallel(1), SLIDING + events)) {
                awaitRead(job, 2);
                assertStaysAt(job, 0);
                producer.abortTransaction();
                assertThat(sums(job.awaitRows(1))).containsExactly("3");
                assertNothingLate(job);
            }
        }
    }

    @Test
    @Tag("slow")
    void aBrokerThatIsDownIsNotSilence() {
        Broker own = new Broker(Map.of());
        String events = own.topic("events", 1);
        own.send(events, event("k", 1, 9));
        String options = SLIDING + events + " --quiet-clock wall --max-delay 0s --idle-after 4s --kafka.servers ";
        try (Jobs.Running job = Jobs.start((options + own.servers()).split(" "))) {
            try (own) {
                awaitRead(job, 1);
            }
            await().during(Duration.ofSeconds(6))
                    .until(() -> job.rows().isEmpty() && !job.job().end().isDone());
        }
    }
}
