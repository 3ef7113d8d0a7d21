package dev.sash.flink.restore;

import static dev.sash.flink.restore.StoredJob.METADATA;
import static dev.sash.flink.restore.StoredJob.ROWS_BEFORE;
import static dev.sash.io.connector.kafka.KafkaClients.answer;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.flink.restore.StoredJob.Kind;
import dev.sash.flink.testing.Jobs;
import dev.sash.flink.testing.Jobs.Running;
import dev.sash.flink.testing.Workload;
import dev.sash.io.testing.Broker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Restores a stored snapshot at another parallelism, gives it the rest of its input, and compares all rows with the model's. */
final class RestoredRun {
    /** A snapshot fixes its topics' names, so all restores of it on the shared broker read the same ones. */
    private static final Map<String, String> SHARED_INPUTS = new HashMap<>();

    private final StoredJob stored;
    private final Workload workload;
    private final Path folder;
    private final String stem;
    private final Path scratch;
    private final byte[] metadata;
    private final List<String> rowsBefore;
    private UnaryOperator<String> changeOptions = UnaryOperator.identity();

    RestoredRun(StoredJob stored, int version, Path scratch) throws IOException {
        this.stored = stored;
        this.workload = stored.workload();
        this.folder = stored.folder(version);
        this.stem = stored.stem(version);
        this.scratch = scratch.toRealPath();
        this.metadata = Files.readAllBytes(folder.resolve(METADATA));
        this.rowsBefore = Files.readAllLines(folder.resolve(ROWS_BEFORE));
    }

    FormatOne contents() throws IOException {
        return new FormatOne(Files.readAllBytes(folder.resolve(METADATA)), stored.query());
    }

    void flipBits(int place, int bits) {
        metadata[place] = (byte) (metadata[place] ^ bits);
    }

    RestoredRun withoutOldDefault() {
        changeOptions = stored::withoutOldDefault;
        return this;
    }

    void assertRowsOfAnUnbrokenRun() throws IOException {
        List<String> rows = switch (stored.kind()) {
            case SAVEPOINT, AFTER_CHECKPOINT, HELD_EVENTS -> fromKafka();
            case FILES -> fromFiles();
            case OPEN_TRANSACTION -> withOpenTransaction();
        };
        assertThat(rows).containsExactlyInAnyOrderElementsOf(workload.expected());
    }

    private List<String> fromKafka() throws IOException {
        Broker broker = Broker.shared();
        String inputs = SHARED_INPUTS.computeIfAbsent(stem, unused -> fillInputs(broker));
        String output = broker.topic(stem, 1);
        List<String> rows = new ArrayList<>(rowsBefore);
        rows.addAll(broker.awaitValues(output, runOnKafka(broker, inputs, output)));
        return rows;
    }

    private List<String> withOpenTransaction() throws IOException {
        try (Broker broker = new Broker(Map.of())) {
            broker.create(stem, 1, Map.of());
            String inputs = fillInputs(broker);
            KafkaProducer<byte[], byte[]> producer =
                    sendUncommitted(broker, contents().transactions.get(0));
            try {
                assertThat(broker.values(stem)).isEmpty();
                return broker.awaitValues(stem, rowsBefore.size() + runOnKafka(broker, inputs, stem));
            } finally {
                producer.close(Duration.ZERO);
            }
        }
    }

    /** A new broker hands out producer ids and epochs in order, so it can be brought to those of the snapshot. */
    private KafkaProducer<byte[], byte[]> sendUncommitted(Broker broker, FormatOne.Transaction open) {
        long lastId = -1;
        for (int i = 0; lastId < open.producer() - 1; i++) {
            lastId = answer(broker.admin().fenceProducers(List.of("other-" + i)).producerId("other-" + i));
        }
        for (int epoch = 0; epoch < open.epoch(); epoch++) {
            answer(broker.admin().fenceProducers(List.of(open.id())).all());
        }
        KafkaProducer<byte[], byte[]> producer = broker.producer(Map.of("transactional.id", open.id()));
        producer.initTransactions();
        producer.beginTransaction();
        for (String row : rowsBefore) {
            answer(producer.send(new ProducerRecord<>(stem, 0, open.timestamp(), null, row.getBytes(UTF_8))));
        }
        return producer;
    }

    /** The rules topic is left empty where the snapshot has read it, so that only the stored rules can give the rows. */
    private String fillInputs(Broker broker) {
        int all = workload.records().size();
        boolean readNothing = stored.kind() == Kind.HELD_EVENTS;
        String options = readNothing ? workload.inTopics(broker, stem) : workload.inEmptyTopics(broker, stem);
        if (readNothing) {
            // Rows on arrival depend on the order of reading, which only one partition fixes.
            workload.send(broker, stem, all - stored.unread(), all, 1);
        } else {
            workload.send(broker, stem, 0, all);
        }
        return options;
    }

    /** Returns how many rows it wrote. The job refuses topics that were created again, so the ids are replaced. */
    private int runOnKafka(Broker broker, String inputs, String output) throws IOException {
        List<String> oldIds =
                stored.kind() == Kind.HELD_EVENTS ? List.of() : Files.readAllLines(folder.resolve(StoredJob.TOPIC_IDS));
        List<String> newIds = SnapshotWriter.topicIds(broker, workload, stem);
        String options = inputs + SnapshotWriter.kafkaOptions(output) + " --kafka.stop latest";
        try (Running job = restore(oldIds, newIds, options)) {
            assertRead(job, stored.unread());
            return (int) job.metrics().total("rowsOut");
        }
    }

    private List<String> fromFiles() throws IOException {
        Path output = StoredJob.outputIn(scratch);
        Files.copy(folder.resolve(ROWS_BEFORE), Path.of(output + ".partial"));
        String options = workload.inFiles(scratch) + " --output " + output;
        try (Running job = restore(List.of(StoredJob.OUTPUT_PATH), List.of(output.toString()), options)) {
            assertRead(job, workload.records().size() - 1 - contents().filePosition);
            return job.rows();
        }
    }

    private Running restore(List<String> oldTexts, List<String> newTexts, String options) throws IOException {
        String copy = new String(metadata, ISO_8859_1);
        for (int i = 0; i < oldTexts.size(); i++) {
            copy = copy.replace(oldTexts.get(i), newTexts.get(i));
        }
        Path snapshot = Files.createTempDirectory(scratch, "snapshot");
        Files.writeString(snapshot.resolve(METADATA), copy, ISO_8859_1);
        return Jobs.start(
                Jobs.restoring(snapshot.toString(), 3),
                changeOptions.apply(options).split(" "));
    }

    private static void assertRead(Running job, long records) {
        job.awaitEnd();
        Map<String, Long> read = job.metrics().totalsBy("recordsIn", "input");
        assertThat(job.metrics().total("recordsIn") - read.getOrDefault("rules", 0L))
                .as("the records read after the restore")
                .isPositive()
                .isEqualTo(records);
    }
}
