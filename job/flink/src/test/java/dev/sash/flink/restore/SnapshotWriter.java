package dev.sash.flink.restore;

import static dev.sash.flink.restore.StoredJob.METADATA;
import static dev.sash.flink.restore.StoredJob.ROWS_BEFORE;
import static dev.sash.io.connector.kafka.KafkaClients.answer;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sash.api.operator.StateOperators;
import dev.sash.api.types.Batch;
import dev.sash.core.record.Item;
import dev.sash.core.record.Rule;
import dev.sash.core.record.RulesMark;
import dev.sash.flink.restore.StoredJob.Kind;
import dev.sash.flink.spec.JobSpec;
import dev.sash.flink.start.FlinkSettings;
import dev.sash.flink.testing.Jobs;
import dev.sash.flink.testing.Jobs.Running;
import dev.sash.flink.testing.Workload;
import dev.sash.io.testing.Broker;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.functions.source.legacy.SourceFunction;

/** Takes the snapshot of a {@link StoredJob}, all in one file, and saves it with the rows that came before it. */
record SnapshotWriter(StoredJob stored, int version, Path folder, Path scratch) {
    /** How many records lie between the checkpoint and the savepoint of {@link Kind#AFTER_CHECKPOINT}. */
    private static final int LOGGED_RECORDS = 9;

    void write() throws IOException {
        Files.createDirectories(folder());
        switch (stored.kind()) {
            case SAVEPOINT, AFTER_CHECKPOINT, OPEN_TRANSACTION -> writeFromKafka();
            case HELD_EVENTS -> writeHeldEvents();
            case FILES -> writeFromFiles();
        }
    }

    static List<String> topicIds(Broker broker, Workload workload, String stem) {
        List<String> topics = Workload.inputsOf(workload.query()).stream()
                .map(input -> stem + "." + input.label())
                .toList();
        var described = answer(broker.admin().describeTopics(topics).allTopicNames());
        return topics.stream()
                .map(topic -> described.get(topic).topicId().toString())
                .toList();
    }

    static String kafkaOptions(String stem) {
        return " --name stored --max-delay 2s --output kafka:" + stem;
    }

    /** On a broker of its own, since the snapshot fixes the topics' names. */
    private void writeFromKafka() throws IOException {
        String stem = stored.stem(version);
        Workload workload = stored.workload();
        int read = workload.records().size() - stored.unread();
        int readFirst = stored.kind() == Kind.AFTER_CHECKPOINT ? read - LOGGED_RECORDS : read;
        boolean checkpoint = stored.kind() == Kind.OPEN_TRANSACTION;
        try (Broker broker = new Broker(Map.of())) {
            broker.create(stem, 1, Map.of());
            // Leaves room for the producers that a test starts before it makes this job's transaction again.
            answer(broker.admin().fenceProducers(List.of("a", "b", "c", "d")).all());
            String options = workload.inTopics(broker, stem) + kafkaOptions(stem);
            workload.send(broker, stem, 0, readFirst);
            try (Running job = start(settings(checkpoint ? 1 : 2), options)) {
                awaitRead(job, readFirst);
                if (readFirst < read) {
                    job.checkpoint();
                    workload.send(broker, stem, readFirst, read);
                    awaitRead(job, read);
                }
                Files.copy(metadata(checkpoint ? job.checkpoint() : stop(job)), folder().resolve(METADATA));
                Files.write(folder().resolve(StoredJob.TOPIC_IDS), topicIds(broker, workload, stem));
                int rows = (int) job.metrics().total("rowsOut");
                Files.write(folder().resolve(ROWS_BEFORE), broker.awaitValues(stem, rows));
            }
        }
    }

    private void writeFromFiles() throws IOException {
        Path output = StoredJob.outputIn(scratch.toRealPath());
        try (Running job = start(settings(2), stored.workload().inFiles(scratch) + " --output " + output)) {
            job.awaitThat(() -> job.metrics().total("rowsOut") > 0);
            String metadata = Files.readString(metadata(stop(job)), ISO_8859_1);
            Files.writeString(
                    folder().resolve(METADATA), metadata.replace(output.toString(), StoredJob.OUTPUT_PATH), ISO_8859_1);
            Files.write(folder().resolve(ROWS_BEFORE), job.rows());
        }
    }

    /** In a whole job, events overtake the rules only in a race between two readers. */
    private void writeHeldEvents() throws IOException {
        JobSpec spec = Workload.specOf(stored.workload().query());
        StreamExecutionEnvironment env = new StreamExecutionEnvironment(settings(2));
        FlinkSettings.apply(env, spec);
        @SuppressWarnings("deprecation") // The new kind of source would leave state of its own.
        var batches = env.addSource(new EventsBeforeRules(stored.name()), Batch.TYPE);
        StateOperators.compute(batches, spec.operator()).rows().sinkTo(new DiscardingSink<>());
        try (Running job = new Running(Jobs.cluster().submit(env.getStreamGraph()), spec, scratch)) {
            job.awaitThat(() -> job.metrics().total("stateMemoryBytes") > 0);
            Files.copy(metadata(stop(job)), folder().resolve(METADATA));
            Files.write(folder().resolve(ROWS_BEFORE), List.of());
        }
    }

    private Running start(Configuration settings, String options) {
        return Jobs.start(settings, (stored.withoutOldDefault(options) + stored.writtenWith()).split(" "));
    }

    private static Configuration settings(int parallelism) {
        return Jobs.parallel(parallelism)
                .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ofMinutes(5))
                .set(CheckpointingOptions.MIN_PAUSE_BETWEEN_CHECKPOINTS, Duration.ofMinutes(4))
                .set(CheckpointingOptions.FS_SMALL_FILE_THRESHOLD, MemorySize.ofMebiBytes(1));
    }

    /** The pause lets the last progress report follow the records. */
    private static void awaitRead(Running job, int records) {
        job.awaitThat(job.job()::hasStarted);
        job.awaitThat(() -> job.metrics().total("recordsIn") == records);
        LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
    }

    private static String stop(Running job) {
        job.awaitThat(job.job()::hasStarted);
        String savepoint = Jobs.cluster()
                .stopWithSavepoint(job.job().id(), job.folder().toString(), false, SavepointFormatType.CANONICAL)
                .join();
        job.awaitEnd();
        return savepoint;
    }

    private static Path metadata(String snapshot) {
        return Path.of(URI.create(snapshot)).resolve(METADATA);
    }

    @SuppressWarnings("deprecation")
    private static final class EventsBeforeRules implements SourceFunction<Batch> {
        private static final long serialVersionUID = 1;

        private final String job;
        private volatile boolean cancelled;

        EventsBeforeRules(String job) {
            this.job = job;
        }

        @Override
        public void run(SourceContext<Batch> context) throws InterruptedException {
            StoredJob stored = StoredJob.named(job);
            List<Item> items = new ArrayList<>(stored.records().get());
            items.removeIf(Rule.class::isInstance);
            items.add(0, new RulesMark(RulesMark.LIVE, false));
            synchronized (context.getCheckpointLock()) {
                context.collect(new Batch(items.subList(0, items.size() - stored.unread())));
            }
            while (!cancelled) {
                Thread.sleep(10);
            }
        }

        @Override
        public void cancel() {
            cancelled = true;
        }
    }
}
