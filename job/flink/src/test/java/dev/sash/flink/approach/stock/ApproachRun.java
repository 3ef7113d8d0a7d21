package dev.sash.flink.approach.stock;

import static org.awaitility.Awaitility.await;

import dev.sash.api.types.Batch;
import dev.sash.api.types.Results;
import dev.sash.core.model.Model;
import dev.sash.core.record.Item;
import dev.sash.core.record.Reject;
import dev.sash.core.row.Row;
import dev.sash.flink.approach.Approaches;
import dev.sash.flink.spec.JobSpec;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.testutils.MiniClusterResourceConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.legacy.SinkFunction;
import org.apache.flink.streaming.api.functions.source.legacy.SourceFunction;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.awaitility.core.ConditionFactory;

/** An approach running on the test's mini cluster, fed item by item, so that the test alone moves the clock. */
@SuppressWarnings("deprecation") // The old source and sink interfaces are the short way to reach a queue.
final class ApproachRun implements AutoCloseable {
    private static final Map<String, ApproachRun> RUNNING = new ConcurrentHashMap<>();
    private static final int BATCH = 16;

    private final String id = UUID.randomUUID().toString();
    private final JobSpec job;
    private final Queue<Batch> input = new ConcurrentLinkedQueue<>();
    private final Queue<Row> rows = new ConcurrentLinkedQueue<>();
    private final Queue<Reject> rejects = new ConcurrentLinkedQueue<>();
    private final JobClient client;
    private volatile boolean ended;

    /** Runs with no Kryo and no made-up uids. The settings add to that, or override it. */
    ApproachRun(JobSpec job, int parallelism, Map<String, String> settings) throws Exception {
        this.job = job;
        Configuration configuration = Configuration.fromMap(Map.of(
                "pipeline.generic-types", "false",
                "pipeline.auto-generate-uids", "false",
                "pipeline.object-reuse", "true",
                "pipeline.max-parallelism", "12",
                "execution.buffer-timeout.interval", "2ms",
                "restart-strategy.type", "none"));
        settings.forEach(configuration::setString);
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment(configuration);
        env.setParallelism(parallelism);
        var batches = env.addSource(new Feed(id), Batch.TYPE).uid("feed");
        Results results = Approaches.compute(batches, job);
        results.rows().addSink(new Collect<>(id)).uid("rows");
        results.rejects().addSink(new Collect<>(id)).uid("rejects");
        RUNNING.put(id, this);
        client = env.executeAsync();
    }

    ApproachRun(JobSpec job) throws Exception {
        this(job, 2, Map.of());
    }

    static MiniClusterExtension cluster() {
        return new MiniClusterExtension(new MiniClusterResourceConfiguration.Builder()
                .setNumberSlotsPerTaskManager(3)
                .build());
    }

    static ApproachRun restored(JobSpec job, String savepoint) throws Exception {
        return new ApproachRun(job, 3, Map.of("execution.state-recovery.path", savepoint));
    }

    ApproachRun send(Item... items) {
        return send(List.of(items));
    }

    ApproachRun send(List<? extends Item> items) {
        for (int from = 0; from < items.size(); from += BATCH) {
            input.add(new Batch(List.copyOf(items.subList(from, Math.min(items.size(), from + BATCH)))));
        }
        return this;
    }

    /** Waits until everything sent has been worked through, and the job has ended. */
    ApproachRun finish() throws Exception {
        ended = true;
        client.getJobExecutionResult().get();
        return this;
    }

    /** A savepoint of everything sent so far. Once it is taken, every row that was due has been written. */
    String savepoint(Path folder) throws Exception {
        soon().until(input::isEmpty);
        // A savepoint is refused until the last task has started.
        return soon().ignoreExceptions()
                .until(
                        () -> client.triggerSavepoint(folder.toUri().toString(), SavepointFormatType.CANONICAL)
                                .get(),
                        path -> true);
    }

    List<Row> rows() {
        return List.copyOf(rows);
    }

    List<String> lines() {
        return Model.describe(job.query(), rows());
    }

    List<Reject> rejects() {
        return List.copyOf(rejects);
    }

    @Override
    public void close() throws Exception {
        if (!ended) {
            client.cancel().get();
            client.getJobExecutionResult().handle((result, cancelled) -> result).get();
        }
        RUNNING.remove(id);
    }

    private static ConditionFactory soon() {
        return await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(40));
    }

    private static final class Feed implements SourceFunction<Batch> {
        private final String id;
        private volatile boolean cancelled;

        Feed(String id) {
            this.id = id;
        }

        @Override
        public void run(SourceContext<Batch> context) throws InterruptedException {
            ApproachRun run = RUNNING.get(id);
            while (!cancelled && !(run.ended && run.input.isEmpty())) {
                if (run.input.isEmpty()) {
                    Thread.sleep(2);
                } else {
                    synchronized (context.getCheckpointLock()) {
                        context.collect(run.input.remove());
                    }
                }
            }
        }

        @Override
        public void cancel() {
            cancelled = true;
        }
    }

    private record Collect<T>(String id) implements SinkFunction<T> {
        @Override
        public void invoke(T value, Context context) {
            if (value instanceof Row row) {
                RUNNING.get(id).rows.add(row);
            } else {
                RUNNING.get(id).rejects.add((Reject) value);
            }
        }
    }
}
