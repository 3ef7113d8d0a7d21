package dev.sash.io.connector.kafka;

import static dev.sash.io.connector.kafka.KafkaClients.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sash.io.connector.EmptyStart;
import dev.sash.io.connector.KafkaSpec;
import dev.sash.io.connector.kafka.SinkRun.Snapshot;
import dev.sash.io.testing.Broker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class TopicSinkTest {
    private final Broker broker = Broker.shared();
    private final String topic = broker.topic("sink", 1);
    private final KafkaSpec kafka = new KafkaSpec(broker.servers(), null, KafkaSpec.EARLIEST, false, true);
    private final Destination destination = new Destination(kafka, "job", "rows", topic);

    @TempDir
    Path folder;

    @Test
    void aRestoreCommitsWhatItsCheckpointHoldsAndNothingLater() throws Exception {
        Snapshot snapshot;
        try (SinkRun run = new SinkRun(destination)) {
            snapshot = run.write("a", "b").checkpoint();
            run.write("after the checkpoint").checkpoint();
        }
        assertThat(broker.values(topic)).isEmpty();

        try (SinkRun run = new SinkRun(destination, snapshot)) {
            run.write("c").checkpoint();
            run.commit();
        }
        assertThat(broker.awaitValues(topic, 3)).containsExactly("a", "b", "c");
    }

    @Test
    void aCommittedTransactionIsNotCalledLostWhenItsIdHasBeenUsedAgain() throws Exception {
        Snapshot snapshot;
        try (SinkRun run = new SinkRun(destination)) {
            snapshot = run.write("a").checkpoint();
            run.commit();
            run.write("under the second id").checkpoint();
            run.write("under the first id again").checkpoint();
        }
        assertThat(transactions(TransactionState.ONGOING)).hasSize(2);

        new SinkRun(destination, snapshot).close();

        assertThat(transactions(TransactionState.ONGOING)).isEmpty();
        assertThat(broker.awaitValues(topic, 1)).containsExactly("a");
    }

    @Test
    void anExpiredTransactionFailsEveryRestoreUntilItsLossIsAccepted() throws Exception {
        Snapshot snapshot = expire();

        for (int attempt = 0; attempt < 2; attempt++) {
            assertThatThrownBy(() -> new SinkRun(destination, snapshot))
                    .isInstanceOf(SuppressRestartsException.class)
                    .cause()
                    .isInstanceOf(LostOutputException.class)
                    .hasMessageContainingAll(
                            "2 record(s) for the topic " + topic, "--kafka.start", "sash.accept-lost-output=1");
        }
        assertThatThrownBy(() -> new SinkRun(new TopicSink(destination, 7, EmptyStart.ALLOWED), snapshot))
                .hasCauseInstanceOf(LostOutputException.class);

        try (SinkRun run = new SinkRun(new TopicSink(destination, 1, EmptyStart.ALLOWED), snapshot)) {
            run.write("c").checkpoint();
            run.commit();
        }
        assertThat(broker.awaitValues(topic, 1)).containsExactly("c");
    }

    @Test
    void aLossIsStillFoundWhenItsRecordsHaveLeftTheTopic() throws Exception {
        Snapshot snapshot = expire();
        emptyTopic();
        assertThatThrownBy(() -> new SinkRun(destination, snapshot)).hasCauseInstanceOf(LostOutputException.class);
    }

    @Test
    void aLossIsFoundWhenAnotherRunHasTakenTheId() throws Exception {
        Snapshot snapshot = stopBeforeCommit(destination, "a");
        try (SinkRun fresh = new SinkRun(destination)) {
            fresh.write("of the other run").checkpoint();
            fresh.commit();
        }
        assertThatThrownBy(() -> new SinkRun(destination, snapshot)).hasCauseInstanceOf(LostOutputException.class);
    }

    @Test
    void aCommitThatKafkaRefusesFailsTheRun() throws Exception {
        try (SinkRun run = new SinkRun(destination)) {
            run.write("a").checkpoint();
            answer(broker.admin()
                    .fenceProducers(transactions(TransactionState.ONGOING))
                    .all());
            assertThatThrownBy(run::commit).cause().hasMessageContainingAll("fenced", "transaction.timeout.ms");
        }
    }

    @Test
    void aTransactionNearItsTimeoutEntersNoCheckpoint() throws Exception {
        try (SinkRun run = new SinkRun(withTimeout(1000))) {
            run.write("a").checkpoint();
            await().until(() -> transactions(TransactionState.ONGOING).isEmpty());
            assertThatThrownBy(run::checkpoint).rootCause().hasMessageContaining("Nothing is lost");
        }
    }

    @Test
    @Tag("slow")
    void aSavepointOutlivesKafkasMemoryOfItsTransaction() throws Exception {
        Map<String, String> forgetful = Map.of(
                "transactional.id.expiration.ms", "1000",
                "transaction.remove.expired.transaction.cleanup.interval.ms", "200");
        try (Broker own = new Broker(forgetful)) {
            KafkaSpec itsKafka = new KafkaSpec(own.servers(), null, KafkaSpec.EARLIEST, false, true);
            Destination there = new Destination(itsKafka, "job", "rows", own.topic("sink", 1));
            Snapshot snapshot;
            try (SinkRun run = new SinkRun(there)) {
                snapshot = run.write("a").checkpoint();
                run.commit();
            }
            await().until(() -> answer(own.admin().listTransactions().all()).isEmpty());

            try (SinkRun run = new SinkRun(there, snapshot)) {
                run.write("b").checkpoint();
                run.commit();
            }
            assertThat(own.awaitValues(there.topic(), 2)).containsExactly("a", "b");
        }
    }

    @Test
    void aNewTopicNameOrDeliveryStillSettlesTheOldTransactions() throws Exception {
        KafkaSpec atLeastOnce = new KafkaSpec(broker.servers(), null, KafkaSpec.EARLIEST, false, false);
        List<Destination> changes = List.of(
                new Destination(kafka, "job", "rows", broker.topic("moved", 1)),
                new Destination(kafka, "renamed", "rows", topic),
                new Destination(atLeastOnce, "job", "rows", topic),
                new Destination(kafka, "job", "rows", ""));
        for (Destination changed : changes) {
            int before = broker.values(topic).size();
            Snapshot snapshot;
            try (SinkRun run = new SinkRun(destination)) {
                snapshot = run.write("owed").checkpoint();
                run.write("left over").checkpoint();
            }

            new SinkRun(changed, snapshot).close();

            assertThat(transactions(TransactionState.ONGOING)).isEmpty();
            assertThat(broker.awaitValues(topic, before + 1))
                    .hasSize(before + 1)
                    .containsOnly("owed");
        }
    }

    @Test
    void aJobLeavesAloneTheTransactionsOfJobsWithLongerNames() throws Exception {
        List<String> names = List.of("a-b", "a-0", "a:rows:" + topic + ":");
        for (String name : names) {
            Destination other = new Destination(kafka, name, "rows", topic);
            Snapshot snapshot = stopBeforeCommit(other, name);
            new SinkRun(new Destination(kafka, "a", "rows", topic)).close();
            new SinkRun(other, snapshot).close();
        }
        assertThat(broker.awaitValues(topic, 3)).isEqualTo(names);
    }

    @Test
    void aFewIdsServeAnyNumberOfCheckpointsAndNoThreadOutlivesTheRun() throws Exception {
        long adminsBefore = adminThreads();
        try (SinkRun run = new SinkRun(destination)) {
            for (int i = 0; i < 8; i++) {
                run.write("row " + i).checkpoint();
                run.commit();
            }
        }
        assertThat(broker.awaitValues(topic, 8)).hasSize(8);
        assertThat(transactions(TransactionState.values())).hasSize(2);
        await().until(() -> adminThreads() <= adminsBefore);
    }

    private Snapshot expire() throws Exception {
        Snapshot snapshot = stopBeforeCommit(withTimeout(1000), "a", "b");
        await().until(() -> !transactions(TransactionState.COMPLETE_ABORT).isEmpty());
        return snapshot;
    }

    private static Snapshot stopBeforeCommit(Destination where, String... values) throws Exception {
        try (SinkRun run = new SinkRun(where)) {
            return run.write(values).checkpoint();
        }
    }

    private Destination withTimeout(int millis) throws IOException {
        Path config = Files.writeString(folder.resolve("client.properties"), "transaction.timeout.ms=" + millis);
        KafkaSpec impatient = new KafkaSpec(broker.servers(), config.toString(), KafkaSpec.EARLIEST, false, true);
        return new Destination(impatient, "job", "rows", topic);
    }

    private void emptyTopic() {
        answer(broker.admin()
                .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(-1)))
                .all());
    }

    private List<String> transactions(TransactionState... states) {
        return answer(broker.admin().listTransactions().all()).stream()
                .filter(listing -> List.of(states).contains(listing.state()))
                .map(TransactionListing::transactionalId)
                .filter(id -> id.startsWith(destination.transactionPrefix()))
                .toList();
    }

    private static long adminThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("kafka-admin-client-thread"))
                .count();
    }
}
