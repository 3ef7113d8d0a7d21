package dev.sash.flink.streams;

import static dev.sash.flink.streams.Streams.DAY;
import static dev.sash.flink.streams.Streams.assertNothingLate;
import static dev.sash.flink.streams.Streams.awaitRead;
import static dev.sash.flink.streams.Streams.event;
import static dev.sash.flink.streams.Streams.onKafka;
import static dev.sash.flink.streams.Streams.sums;
import static dev.sash.flink.testing.Jobs.parallel;
import static dev.sash.flink.testing.Jobs.restoring;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.api.types.Batch;
import dev.sash.core.record.InputProgress;
import dev.sash.core.record.Keyed;
import dev.sash.core.value.Times;
import dev.sash.flink.options.Options;
import dev.sash.flink.restore.RestoreGuard;
import dev.sash.flink.spec.JobSpec;
import dev.sash.flink.testing.Jobs;
import dev.sash.io.source.InputsSource;
import dev.sash.io.source.Merge;
import dev.sash.io.source.SourceSpec;
import dev.sash.io.testing.Broker;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ReplayTest {
    private final Broker broker = Broker.shared();

    private static List<String> eachSecond(long from, long to) {
        return LongStream.range(from, to)
                .mapToObj(second -> event("k" + second % 10, 1, second))
                .toList();
    }

    /** Stands in for a sink that stalls once, and fails if a record comes behind a hold. */
    private static final class StallingCheck implements MapFunction<Batch, Batch> {
        static final AtomicLong RECORDS = new AtomicLong();

        private static final long serialVersionUID = 1L;
        private long clock = Times.START;

        @Override
        public Batch map(Batch batch) throws InterruptedException {
            for (Object item : batch.items()) {
                if (item instanceof InputProgress progress) {
                    clock = Math.max(clock, progress.watermark());
                } else {
                    assertThat(((Keyed) item).time()).isGreaterThan(clock);
                    if (RECORDS.incrementAndGet() == 2_000) {
                        Thread.sleep(2_000);
                    }
                }
            }
            return batch;
        }
    }

    @Test
    void aBacklogBehindAStalledSinkIsNotTakenForIdle() {
        String events = broker.topic("events", 2);
        broker.send(events, 0, eachSecond(0, DAY));
        broker.send(events, 1, eachSecond(0, DAY));

        JobSpec spec =
                Options.parse(("--pipeline rolling --window 1min --idle-after 200ms --kafka.stop latest --events kafka:"
                                + events + " --kafka.servers " + broker.servers())
                        .split(" "));
        StreamExecutionEnvironment env = new StreamExecutionEnvironment(parallel(1));
        InputsSource.addTo(env, new SourceSpec(spec.io(), false, spec.fixedOptions(), RestoreGuard::require))
                .map(new StallingCheck(), Batch.TYPE)
                .sinkTo(new DiscardingSink<>());

        assertThat(Jobs.cluster().submit(env.getStreamGraph()).end())
                .succeedsWithin(Duration.ofMinutes(1))
                .isEqualTo(Optional.empty());
        assertThat(StallingCheck.RECORDS).hasValue(2 * DAY);
    }

    @Test
    void mondayIsWholeThoughTuesdayIsReadFirstAndTheJobIsRestoredMidway() {
        String events = broker.topic("events", 2);
        broker.send(events, 0, eachSecond(DAY, DAY + 1_000));
        broker.send(events, 1, eachSecond(0, 500));
        String options = "--pipeline sliding --window 1d --slide 1d --idle-after 1h --events kafka:" + events;
        String savepoint;
        try (Jobs.Running job = onKafka(parallel(1), options)) {
            awaitRead(job, 1_500);
            savepoint = job.stop();
            assertThat(job.rows()).isEmpty();
        }
        broker.send(events, 0, eachSecond(DAY + 1_000, DAY + 2_000));
        broker.send(events, 1, eachSecond(500, 2_000));
        try (Jobs.Running job = onKafka(restoring(savepoint, 2), options + " --kafka.stop latest")) {
            job.awaitEnd();
            assertThat(sums(job.rows())).hasSize(20).containsOnly("200");
            assertNothingLate(job);
        }
    }

    @Test
    @Tag("slow")
    void aJoinWithOneInputADayAheadEndsWithNothingLate() {
        String left = broker.topic("left", 1);
        String right = broker.topic("right", 3);
        long records = 2 * Merge.ALLOWED_LEAD;
        broker.send(left, 0, eachSecond(0, records));
        broker.send(right, 0, eachSecond(DAY, DAY + records));
        String options = "--pipeline interval-join --join-mode anti --lower 0s --upper 1s --kafka.stop latest";
        for (int readers = 1; readers <= 2; readers++) {
            try (Jobs.Running job =
                    onKafka(parallel(readers), options + " --left kafka:" + left + " --right kafka:" + right)) {
                job.awaitEnd();
                assertThat(job.rows()).hasSize((int) DAY);
                assertNothingLate(job);
            }
        }
    }
}
