package dev.sash.flink.restore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.record.Input;
import dev.sash.flink.testing.Jobs;
import dev.sash.flink.testing.Jobs.Running;
import dev.sash.flink.testing.Workload;
import dev.sash.io.testing.Broker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Half the records are of a few busy keys, and half of keys that are never seen again. */
@Tag("slow")
@Timeout(120)
class SteadyLoadTest {
    private static final int WINDOW_MILLIS = 60_000;
    private static final int RECORDS_PER_WINDOW = 10_000;
    private static final int WINDOWS = 12;
    private static final int CHECKPOINTS_PER_WINDOW = 2;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--pipeline rolling --window 1min --max-window 1min",
                "--pipeline rolling --window 1min --max-window 1min --state-memory 200kb",
                "--pipeline sliding --window 1min --max-window 1min --slide 20s",
                "--pipeline interval-join --join-mode full --lower 0s --upper 1min",
                "--pipeline window-join --join-mode full --window 1min",
                "--pipeline ttl-join --join-mode full --ttl 1min --left.refresh write --right.refresh write"
            })
    void memoryAndCheckpointsStayFlat(String query) {
        Broker broker = Broker.shared();
        List<String> topics = new ArrayList<>();
        StringBuilder options = new StringBuilder(query + " --max-delay 1s --grace 1s --output /dev/null");
        for (Input input : Workload.inputsOf(query)) {
            if (input != Input.RULES) {
                String topic = broker.topic(input.label(), 1);
                topics.add(topic);
                options.append(" --" + input.label() + " kafka:" + topic);
            }
        }
        Configuration settings = Jobs.parallel(1).set(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ofHours(1));
        List<Long> memory = new ArrayList<>();
        List<Long> checkpoints = new ArrayList<>();

        try (Running job = Jobs.start(settings, (options + " --kafka.servers " + broker.servers()).split(" "))) {
            int step = RECORDS_PER_WINDOW / CHECKPOINTS_PER_WINDOW;
            for (int sent = 0; sent < WINDOWS * RECORDS_PER_WINDOW; sent += step) {
                for (String topic : topics) {
                    broker.send(
                            topic,
                            0,
                            IntStream.range(sent, sent + step)
                                    .mapToObj(SteadyLoadTest::record)
                                    .toList());
                }
                long read = (long) (sent + step) * topics.size();
                job.awaitThat(() -> job.metrics().total("recordsIn") == read);
                checkpoints.add(checkpointSize(job));
                memory.add(job.metrics().total("stateMemoryBytes"));
            }
        }

        System.out.printf("%s%n  memory %s%n  checkpoints %s%n", query, memory, checkpoints);
        assertFlat(memory, 1.1);
        // RocksDB drops what was deleted only as it compacts, so its files rise and fall.
        assertFlat(checkpoints, 1.5);
    }

    /** State that was never freed would be three times as large in the last third as in the first. */
    private static void assertFlat(List<Long> sizes, double allowance) {
        int third = sizes.size() / 3;
        long early = Collections.max(sizes.subList(0, third));
        long late = Collections.max(sizes.subList(2 * third, sizes.size()));
        assertThat(late).as("the late peak of %s", sizes).isBetween(1L, (long) (early * allowance));
    }

    private static long checkpointSize(Running job) {
        job.checkpoint();
        return Jobs.cluster()
                .getExecutionGraph(job.job().id())
                .join()
                .getCheckpointStatsSnapshot()
                .getHistory()
                .getLatestCompletedCheckpoint()
                .getStateSize();
    }

    private static String record(int number) {
        String key = number % 2 == 0 ? "busy" + number % 1000 : "once" + (1_000_000 + number);
        long time = 1_600_000_020_000L + (long) number * WINDOW_MILLIS / RECORDS_PER_WINDOW;
        return "{\"key\":\"" + key + "\",\"amount\":1.25,\"time\":" + time + "}";
    }
}
