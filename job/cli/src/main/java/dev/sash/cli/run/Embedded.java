package dev.sash.cli.run;

import dev.sash.core.spec.UsageException;
import dev.sash.flink.SashJob;
import dev.sash.flink.local.LocalFlink;
import dev.sash.flink.local.LocalJob;
import dev.sash.flink.spec.JobSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.HeartbeatManagerOptions;
import org.apache.flink.configuration.IllegalConfigurationException;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.concurrent.FutureUtils;
import org.jspecify.annotations.Nullable;

/** The Flink that one run has to itself, and the scratch folder for all that it leaves behind. */
final class Embedded implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration NO_LIMIT = Duration.ofDays(7);

    private final Path scratch = Scratch.create();
    private final Path snapshots;
    private final Configuration configuration = new Configuration();
    private @Nullable CompletableFuture<LocalFlink> cluster;

    Embedded(Configuration settings, @Nullable StateDir state) throws IOException {
        snapshots = state == null ? scratch.resolve("snapshots") : state.folderOfThisRun();
        configuration
                .set(CoreOptions.TMP_DIRS, scratch.toString())
                .set(
                        CheckpointingOptions.CHECKPOINTS_DIRECTORY,
                        snapshots.toUri().toString())
                // A failure is reported at once. Restarts would hide it, and repeat rows on the console.
                .set(RestartStrategyOptions.RESTART_STRATEGY, "disable")
                .set(TaskManagerOptions.TASK_CANCELLATION_TIMEOUT, PATIENCE.multipliedBy(2))
                // CheckpointWatch ends the job in Flink's place, which would not say why a checkpoint failed.
                .set(CheckpointingOptions.TOLERABLE_FAILURE_NUMBER, Integer.MAX_VALUE)
                // A checkpoint waits with the Kafka output for brokers that are away.
                .set(CheckpointingOptions.CHECKPOINTING_TIMEOUT, NO_LIMIT)
                // In one process, a missed heartbeat only means that the machine has slept.
                .set(HeartbeatManagerOptions.HEARTBEAT_TIMEOUT, NO_LIMIT);
        if (state != null) {
            configuration.addAll(state.settings());
        }
        configuration.addAll(settings);
    }

    /** Where this run's checkpoints and its last savepoint go. */
    Path snapshots() {
        return snapshots;
    }

    /** Checks and plans the job while the cluster starts. */
    Plan plan(JobSpec spec) {
        try {
            int parallelism = configuration.get(CoreOptions.DEFAULT_PARALLELISM);
            if (parallelism < 1) {
                throw new UsageException(CoreOptions.DEFAULT_PARALLELISM.key() + " must be at least 1");
            }
            LocalFlink starting = new LocalFlink(configuration, parallelism);
            CompletableFuture<LocalFlink> started = FutureUtils.supplyAsync(
                    () -> {
                        starting.start();
                        return starting;
                    },
                    task -> new Thread(task, "start Flink").start());
            cluster = started;
            StreamExecutionEnvironment env = new StreamExecutionEnvironment(configuration);
            SashJob.assemble(env, spec);
            return new Plan(env.getStreamGraph(), started);
        } catch (IllegalConfigurationException | IllegalArgumentException e) {
            // Flink says that it cannot parse a value by an exception that names the key.
            String message = String.valueOf(e.getMessage());
            if (e instanceof IllegalConfigurationException
                    || configuration.keySet().stream().anyMatch(message::contains)) {
                throw new UsageException("-D: " + message, e);
            }
            throw e;
        }
    }

    @Override
    public void close() {
        if (cluster == null) {
            return;
        }
        // The outcome is known by now, and neither a slow nor a failed shutdown changes it.
        cluster.thenCompose(LocalFlink::closeAsync)
                .exceptionally(failure -> null)
                .completeOnTimeout(null, PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
    }

    /** A job that has passed its checks. */
    record Plan(StreamGraph graph, CompletableFuture<LocalFlink> cluster) {
        LocalJob submit() {
            return cluster.join().submit(graph);
        }

        boolean isCheckpointed() {
            return graph.getCheckpointConfig().isCheckpointingEnabled();
        }
    }
}
