package dev.sash.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.model.Scenario;
import dev.sash.flink.testing.Workload;
import dev.sash.io.testing.Broker;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.IsolationLevel;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills the job's process again and again, and compares all that it committed with the model's rows. */
@Tag("slow")
class KillIT {
    private static final int KILLS = Integer.getInteger("sash.kills", 3);
    private static final long SEED = Long.getLong("sash.seed", 1);
    private static final String WINDOWS = "--pipeline sliding --window 6s --slide 2s --max-window 20s";
    private static final String OUTER_JOIN = "--pipeline interval-join --join-mode full --lower -1s --upper 2s";
    private static final int DISORDER_MILLIS = 500;

    private final Random random = new Random(SEED);
    private int parallelism = 2;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {WINDOWS, OUTER_JOIN})
    void fromKafkaToKafka(String query) throws IOException {
        Broker broker = Broker.shared();
        Workload workload = workload(query, 10_000 * (KILLS + 1));
        String output = broker.topic("killed", Workload.PARTITIONS);
        // With no lingering, a kill finds rows in an open transaction.
        Path config = Files.writeString(folder.resolve("client.properties"), "linger.ms=0");
        String options = workload.inTopics(broker, output) + " --max-delay 1s --idle-after 1h --output kafka:" + output
                + " --kafka.config " + config;
        int records = workload.records().size();
        AtomicInteger sent = new AtomicInteger();

        for (int kill = 0; kill < KILLS; kill++) {
            int limit = (int) ((kill + 1L) * records / (KILLS + 1));
            Runnable trickle = () -> {
                int to = Math.min(limit, sent.get() + 4);
                workload.send(broker, output, sent.getAndSet(to), to);
            };
            int backlog = Math.max(sent.get(), limit - 8_000);
            workload.send(broker, output, sent.getAndSet(backlog), backlog);
            try (SashProcess sash = start(options)) {
                if (kill % 5 == 1) {
                    awaitCheckpoint(sash, trickle);
                    broker.restart();
                }
                awaitFatalMoment(sash, () -> true, trickle);
                assertThat(sash.kill()).as(sash::log).isTrue();
            }
        }
        workload.send(broker, output, sent.get(), records);
        finish(options + " --kafka.stop latest");

        List<String> expected = workload.expected();
        int written = broker.records(output, IsolationLevel.READ_UNCOMMITTED).size();
        assertSameRows(broker.awaitValues(output, expected.size()), expected);
        assertThat(broker.values(output + ".rejects")).isEmpty();
        report(query + ", Kafka", expected, (written - expected.size()) + " aborted");
    }

    /** A file is read at full speed, so the job may finish first. Its rows are checked, and it begins again. */
    @ParameterizedTest
    @ValueSource(strings = {WINDOWS, OUTER_JOIN})
    void fromFileToFile(String query) throws IOException {
        Workload workload = workload(query, 200_000);
        List<String> expected = workload.expected();
        Path output = folder.resolve("rows.jsonl");
        String options = workload.inFiles(folder) + " --output " + output;
        File partial = folder.resolve("rows.jsonl.partial").toFile();
        Set<Long> lengthsAtKills = new HashSet<>();
        int finished = 0;

        for (int kills = 0; kills < KILLS; ) {
            boolean killed;
            try (SashProcess sash = start(options)) {
                awaitFatalMoment(sash, grows(partial), () -> {});
                killed = sash.kill();
            }
            if (!killed || Files.exists(output)) {
                assertSameRows(Files.readAllLines(output), expected);
            }
            if (killed) {
                kills++;
                lengthsAtKills.add(partial.length());
            } else {
                finished++;
                Files.delete(output);
            }
        }
        finish(options);

        assertSameRows(Files.readAllLines(output), expected);
        report(
                query + ", files",
                expected,
                (finished + 1) + " passes, killed at " + lengthsAtKills.size() + " lengths");
    }

    /** Checkpoints also complete while the input is being sorted, and a kill then would find no rows to lose. */
    private static BooleanSupplier grows(File file) {
        AtomicLong shortest = new AtomicLong(Long.MAX_VALUE);
        return () -> {
            long length = file.length();
            return length > shortest.accumulateAndGet(length, Math::min);
        };
    }

    private Workload workload(String query, int records) {
        Scenario.Shape shape = new Scenario.Shape(records, records / 400, records * 10, DISORDER_MILLIS, false);
        return new Workload(
                query,
                Scenario.random(Workload.specOf(query).query(), shape, SEED).records());
    }

    /** Each run has another parallelism than the last, and some have so little memory that they spill. */
    private SashProcess start(String options) {
        parallelism = (parallelism + random.nextInt(2)) % 3 + 1;
        return new SashProcess(
                folder,
                options + " -D execution.checkpointing.interval=100ms -D parallelism.default=" + parallelism
                        + (random.nextInt(3) == 0 ? " --state-memory 100kb" : ""));
    }

    /** While it starts or restores; between a checkpoint and its commit; or at any time after one. */
    private void awaitFatalMoment(SashProcess sash, BooleanSupplier underWay, Runnable meanwhile) {
        int moment = random.nextInt(5);
        int delay = random.nextInt(moment == 0 ? 3_000 : 300);
        if (moment > 0) {
            sash.await(underWay);
            awaitCheckpoint(sash, meanwhile);
        }
        if (moment > 1) {
            awaitCheckpoint(sash, meanwhile);
        }
        if (moment != 2) {
            long deadline = System.nanoTime() + delay * 1_000_000L;
            sash.await(() -> {
                meanwhile.run();
                return System.nanoTime() - deadline > 0;
            });
        }
    }

    private void awaitCheckpoint(SashProcess sash, Runnable meanwhile) {
        Checkpoints checkpoints = new Checkpoints(SashProcess.stateIn(folder));
        long before = checkpoints.newest();
        sash.await(() -> {
            meanwhile.run();
            return checkpoints.newest() > before;
        });
    }

    private void finish(String options) {
        try (SashProcess sash = start(options)) {
            assertThat(sash.exitStatus()).as(sash::log).isZero();
        }
    }

    private static void assertSameRows(List<String> actual, List<String> expected) {
        Map<String, Integer> surplus = new HashMap<>();
        actual.forEach(row -> surplus.merge(row, 1, Integer::sum));
        expected.forEach(row -> surplus.merge(row, -1, Integer::sum));
        surplus.values().removeIf(count -> count == 0);
        assertThat(expected).isNotEmpty();
        assertThat(surplus.entrySet().stream().limit(10))
                .as("of %d rows repeated (+) or lost (-) with seed %d", surplus.size(), SEED)
                .isEmpty();
    }

    private static void report(String what, List<String> rows, String more) {
        System.out.printf("%s: seed %d, %d kills, %d rows, %s%n", what, SEED, KILLS, rows.size(), more);
    }
}
