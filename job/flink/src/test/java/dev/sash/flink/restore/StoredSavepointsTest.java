package dev.sash.flink.restore;

import static dev.sash.flink.kafka.KafkaClients.answer;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.item.Event;
import dev.sash.core.item.Input;
import dev.sash.core.item.JoinRecord;
import dev.sash.core.item.Keyed;
import dev.sash.core.item.Rule;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.value.Amount;
import dev.sash.flink.spec.Approach;
import dev.sash.flink.testing.Broker;
import dev.sash.flink.testing.Jobs;
import dev.sash.flink.testing.Jobs.Running;
import dev.sash.flink.testing.Workload;
import dev.sash.flink.wire.CodecSerializer;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.core.execution.SavepointFormatType;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Restores the savepoints that each format version has left in the repository, and runs them to the end. Each was
 * taken half way through {@link #workload}, which therefore must not change.
 */
@Timeout(90)
class StoredSavepointsTest {
    private static final Path STORED = Path.of("src/test/resources/savepoints");
    private static final String METADATA = "_metadata";
    private static final String TOPIC_IDS = "topic-ids.txt";
    private static final String ROWS_BEFORE = "rows.jsonl";
    private static final int RECORDS = 48;
    private static final Map<Pipeline, String> QUESTIONS = Map.of(
            Pipeline.ROLLING, "--window 12s --max-window 1min --aggregates sum,count,min,max",
            Pipeline.SLIDING, "--window 12s --max-window 1min --slide 5s",
            Pipeline.INTERVAL_JOIN, "--join-mode full --lower -4s --upper 6s",
            Pipeline.WINDOW_JOIN, "--join-mode full --window 14s",
            Pipeline.TTL_JOIN, "--join-mode full --ttl 5s");

    /** A savepoint of the repository. */
    record Stored(int version, Approach approach, Pipeline pipeline) {
        /** Each pipeline of Sash's own engine, a window through Flink's SQL and a join through its DataStream API. */
        static Stream<Stored> of(int version) {
            return Stream.concat(
                    Stream.of(Pipeline.values()).map(pipeline -> new Stored(version, Approach.STATE, pipeline)),
                    Stream.of(
                            new Stored(version, Approach.SQL, Pipeline.ROLLING),
                            new Stored(version, Approach.DATASTREAM, Pipeline.WINDOW_JOIN)));
        }

        String stem() {
            return "stored-v" + version + "-" + name();
        }

        Path folder() {
            return STORED.resolve("v" + version).resolve(name()).toAbsolutePath();
        }

        private String name() {
            return pipeline.label() + (approach == Approach.STATE ? "" : "-" + approach.label());
        }
    }

    @BeforeAll
    static void writeTheMissingOnesOfThisVersionOnRequest() throws IOException {
        if (Boolean.getBoolean("sash.write-savepoints")) {
            for (Stored stored : Stored.of(CodecSerializer.FORMAT_VERSION).toList()) {
                if (Files.notExists(stored.folder().resolve(METADATA))) {
                    write(stored);
                }
            }
        }
    }

    static Stream<Stored> savepoints() {
        return IntStream.rangeClosed(1, CodecSerializer.FORMAT_VERSION).boxed().flatMap(Stored::of);
    }

    @ParameterizedTest
    @MethodSource("savepoints")
    void goesOnToTheRowsOfAnUnbrokenRun(Stored stored, @TempDir Path copy) throws IOException {
        Broker broker = Broker.shared();
        Path savepoint = stored.folder();
        Workload workload = workload(stored.pipeline());
        String[] arguments = arguments(broker, workload, stored, " --kafka.stop latest");
        workload.send(broker, stored.stem(), 0, workload.records().size());
        copyForTopics(savepoint, topicIds(broker, workload, stored.stem()), copy);

        try (Running job = Jobs.start(Jobs.restoring(copy.toString(), 3), arguments)) {
            job.awaitEnd();
            assertThat(job.metrics().totalsBy("recordsIn", "input"))
                    .as("only the second half is read")
                    .containsAllEntriesOf(secondHalf(stored.pipeline()));
        }

        List<String> rows = new ArrayList<>(Files.readAllLines(savepoint.resolve(ROWS_BEFORE)));
        List<String> expected = workload.expected();
        rows.addAll(broker.awaitValues(stored.stem(), expected.size() - rows.size()));
        assertThat(rows).containsExactlyInAnyOrderElementsOf(expected);
    }

    /** The job refuses topics that were created again, and Kafka cannot be told which id to give one. */
    private static void copyForTopics(Path savepoint, List<String> newIds, Path copy) throws IOException {
        String metadata = Files.readString(savepoint.resolve(METADATA), ISO_8859_1);
        List<String> oldIds = Files.readAllLines(savepoint.resolve(TOPIC_IDS));
        for (int i = 0; i < oldIds.size(); i++) {
            metadata = metadata.replace(oldIds.get(i), newIds.get(i));
        }
        Files.writeString(copy.resolve(METADATA), metadata, ISO_8859_1);
    }

    private static List<String> topicIds(Broker broker, Workload workload, String stem) {
        List<String> topics = Workload.inputsOf(workload.question()).stream()
                .map(input -> stem + "." + input.label())
                .toList();
        var described = answer(broker.admin().describeTopics(topics).allTopicNames());
        return topics.stream()
                .map(topic -> described.get(topic).topicId().toString())
                .toList();
    }

    private static Map<String, Long> secondHalf(Pipeline pipeline) {
        return pipeline.isJoin() ? Map.of("left", RECORDS / 4L, "right", RECORDS / 4L) : Map.of("events", RECORDS / 2L);
    }

    /** On a broker of its own, since the savepoint fixes the topics' names. Some keys are spilled, and all is in one file. */
    private static void write(Stored stored) throws IOException {
        String stem = stored.stem();
        Path folder = stored.folder();
        Workload workload = workload(stored.pipeline());
        boolean spills = stored.approach() == Approach.STATE;
        Configuration settings = Jobs.parallel(2)
                .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ofMinutes(5))
                .set(CheckpointingOptions.FS_SMALL_FILE_THRESHOLD, MemorySize.ofMebiBytes(1));
        try (Broker broker = new Broker(Map.of())) {
            String[] arguments = arguments(broker, workload, stored, spills ? " --state-memory 200b" : "");
            int half = workload.records().size() - RECORDS / 2;
            workload.send(broker, stem, 0, half);
            try (Running job = Jobs.start(settings, arguments)) {
                job.awaitThat(job.job()::hasStarted);
                job.awaitThat(() -> job.metrics().total("recordsIn") == half
                        && (!spills || job.metrics().total("spilledKeys") > 0)
                        && job.metrics().total("rowsOut") > 0);
                String savepoint = Jobs.cluster()
                        .stopWithSavepoint(
                                job.job().id(), job.folder().toString(), false, SavepointFormatType.CANONICAL)
                        .join();
                job.awaitEnd();
                Files.createDirectories(folder);
                Files.write(folder.resolve(TOPIC_IDS), topicIds(broker, workload, stem));
                Files.copy(Path.of(URI.create(savepoint)).resolve(METADATA), folder.resolve(METADATA));
                Files.write(folder.resolve(ROWS_BEFORE), broker.awaitValues(stem, (int)
                        job.metrics().total("rowsOut")));
            }
        }
    }

    private static String[] arguments(Broker broker, Workload workload, Stored stored, String more) {
        String stem = stored.stem();
        broker.create(stem, 1, Map.of());
        return (workload.inTopics(broker, stem) + " --approach "
                        + stored.approach().label() + " --name stored --max-delay 2s --output kafka:" + stem + more)
                .split(" ");
    }

    private static Workload workload(Pipeline pipeline) {
        long start = 1_600_000_000_000L;
        List<Keyed> records = new ArrayList<>();
        if (!pipeline.isJoin()) {
            records.add(new Rule("k0", Rule.UNTIMED, 20_000));
            records.add(new Rule("k1", start + 10_000, 3_000));
            records.add(new Rule("k1", start + 30_000, 60_000));
        }
        for (int i = 0; i < RECORDS; i++) {
            String key = "k" + i * i % 7;
            long time = start + 1000L * i;
            records.add(
                    pipeline.isJoin()
                            ? new JoinRecord(
                                    i % 2 == 0 ? Input.LEFT : Input.RIGHT,
                                    key,
                                    time,
                                    Utf8.of("{\"n\":" + i + "}"),
                                    null)
                            : new Event(
                                    key, time, Amount.of(BigDecimal.valueOf(i * 37 % 101 - 20, 1)), null, null, null));
        }
        return new Workload("--pipeline " + pipeline.label() + " " + QUESTIONS.get(pipeline), records);
    }
}
