package dev.sash.flink.streams;

import static dev.sash.flink.streams.Streams.MIDNIGHT;
import static dev.sash.flink.streams.Streams.awaitRead;
import static dev.sash.flink.streams.Streams.awaitSilence;
import static dev.sash.flink.streams.Streams.event;
import static dev.sash.flink.streams.Streams.field;
import static dev.sash.flink.streams.Streams.onKafka;
import static dev.sash.flink.streams.Streams.refusal;
import static dev.sash.flink.streams.Streams.restarting;
import static dev.sash.flink.streams.Streams.sums;
import static dev.sash.flink.testing.Jobs.parallel;
import static dev.sash.flink.testing.Jobs.restoring;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sash.flink.testing.Jobs;
import dev.sash.io.connector.kafka.KafkaClients;
import dev.sash.io.testing.Broker;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class KafkaPositionsTest {
    private final Broker broker = Broker.shared();
    private final String events = broker.topic("events", 1);
    private final TopicPartition partition = new TopicPartition(events, 0);
    private final String options = "--pipeline rolling --window 1min --events kafka:" + events;

    private String savepointAfterReading(int records, String more) {
        try (Jobs.Running job = onKafka(parallel(1), options + more)) {
            awaitRead(job, records);
            return job.stop();
        }
    }

    private void deleteBefore(long offset) {
        KafkaClients.answer(broker.admin()
                .deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(offset)))
                .all());
    }

    private ProducerRecord<byte[], byte[]> writtenAt(long second, byte[] value) {
        return new ProducerRecord<>(events, 0, MIDNIGHT + second * 1000, null, value);
    }

    @Test
    void rowsGoFromKafkaToKafkaAndTheGroupShowsHowFarTheJobIs() {
        String output = broker.topic("totals", 1);
        broker.send(events, event("k", 1, 0), event("k", 2, 1));
        String more = " --kafka.stop latest --name " + output + " --output kafka:" + output;
        try (Jobs.Running job = onKafka(parallel(2), options + more)) {
            job.awaitEnd();
        }
        assertThat(sums(broker.awaitValues(output, 2))).containsExactly("1", "3");
        assertThat(KafkaClients.answer(
                        broker.admin().listConsumerGroupOffsets(output).partitionsToOffsetAndMetadata()))
                .containsExactly(Map.entry(partition, new OffsetAndMetadata(2, "kafka:" + output)));
    }

    @Test
    void poisonLeavesTheGoodRecordsUntouched() {
        broker.send(Stream.of(
                        event("k", 1, 0).getBytes(UTF_8),
                        "{\"key\":\"k\",\"amo".getBytes(UTF_8),
                        new byte[] {'{', '"', (byte) 0xC3, '"', ':', '1', '}'},
                        null,
                        event("k", 2, 1).getBytes(UTF_8))
                .map(value -> writtenAt(1, value))
                .toList());
        try (Jobs.Running job = onKafka(parallel(1), options + " --kafka.stop latest")) {
            job.awaitEnd();
            assertThat(sums(job.rows())).containsExactly("1", "3");
            assertThat(field("reason", job.rejects())).containsExactly("malformed", "charset");
            assertThat(job.metrics().total("recordsSkipped")).isOne();
        }
    }

    @Test
    void aStartAtLatestMarksRowsPartialAndIsNotResolvedAgainAtARestore() {
        broker.send(events, event("k", 100, 0));
        String savepoint;
        try (Jobs.Running job = onKafka(parallel(1), options + " --kafka.start latest")) {
            awaitSilence(job, "events");
            savepoint = job.stop();
        }
        broker.send(events, event("k", 1, 10), event("k", 2, 60), event("k", 4, 100));
        try (Jobs.Running job = onKafka(restoring(savepoint, 1), options + " --kafka.start latest")) {
            assertThat(sums(job.awaitRows(3))).containsExactly("1", "3", "6");
            assertThat(field("partial", job.rows())).containsExactly("true", "true", "");
        }
    }

    @Test
    void aStartAtATimeGoesByKafkaTimestamps() {
        broker.grow(events, 2);
        broker.send(Stream.of(0, 20, 80)
                .map(second -> writtenAt(second, event("k", second, second).getBytes(UTF_8)))
                .toList());
        try (Jobs.Running job =
                onKafka(parallel(1), options + " --kafka.start 2021-01-25T00:00:10Z --kafka.stop latest")) {
            job.awaitEnd();
            assertThat(sums(job.rows())).containsExactly("20", "100");
            assertThat(field("partial", job.rows())).containsExactly("true", "");
        }
    }

    @Test
    void rowsThatReachBehindWhatRetentionHasKeptArePartial() {
        broker.send(events, event("k", 100, 0), event("k", 1, 10), event("k", 2, 100));
        deleteBefore(1);
        try (Jobs.Running job = onKafka(parallel(1), options + " --kafka.stop latest")) {
            job.awaitEnd();
            assertThat(field("partial", job.rows())).containsExactly("true", "");
        }
    }

    @Test
    void aWhereOnAFieldThatNoRecordHasFailsTheJob() {
        broker.send(events, event("k", 1, 0), event("k", 2, 1));
        try (Jobs.Running job = onKafka(parallel(1), options + " --events.where kye=k --max-rejects 2")) {
            assertThat(refusal(job)).contains("kye", "--events.where", "offset 0");
        }
    }

    @Test
    void offsetsLostToRetentionFailTheJob() {
        broker.send(events, event("k", 1, 0));
        String savepoint = savepointAfterReading(1, "");
        broker.send(events, event("k", 1, 1), event("k", 1, 2), event("k", 1, 3));
        deleteBefore(3);
        try (Jobs.Running job = onKafka(restarting(restoring(savepoint, 1)), options)) {
            assertThat(refusal(job)).contains(events, "partition 0", "offsets 1 to 2 were deleted");
        }
    }

    @Test
    void aBadStartThatHasExpiredIsNoLoss() {
        broker.send(events, "bad");
        String savepoint = savepointAfterReading(1, "");
        broker.send(events, event("k", 1, 0));
        deleteBefore(1);
        try (Jobs.Running job = onKafka(restoring(savepoint, 1), options)) {
            assertThat(sums(job.awaitRows(1))).containsExactly("1");
        }
    }

    @Test
    void aTopicThatWasCreatedAgainIsRefused() {
        broker.send(events, event("k", 1, 0));
        String savepoint = savepointAfterReading(1, "");
        KafkaClients.answer(broker.admin().deleteTopics(List.of(events)).all());
        await().ignoreExceptions().untilAsserted(() -> broker.create(events, 1, Map.of()));
        try (Jobs.Running job = onKafka(restarting(restoring(savepoint, 1)), options)) {
            assertThat(refusal(job)).contains("--events kafka:" + events, "created again");
        }
    }

    @Test
    void aMistypedOptionFailsTheJobAndLosesNoRecord() {
        String mistyped = " --events.time-format dd.MM.yyyy --max-rejects 3";
        broker.send(events, event("k", 1, 0), event("k", 2, 1));
        String checkpoint;
        try (Jobs.Running job = onKafka(restarting(parallel(1)), options + mistyped)) {
            job.awaitRejects(2);
            checkpoint = job.checkpoint();
            broker.send(events, event("k", 4, 2));
            assertThat(refusal(job)).contains("--max-rejects", "dd.MM.yyyy", "offset 0");
        }
        try (Jobs.Running job = onKafka(restoring(checkpoint, 1), options)) {
            assertThat(sums(job.awaitRows(3))).containsExactly("1", "3", "7");
        }
    }
}
