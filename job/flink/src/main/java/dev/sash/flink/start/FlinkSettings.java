package dev.sash.flink.start;

import dev.sash.core.spec.UsageException;
import dev.sash.flink.spec.JobSpec;
import dev.sash.io.connector.kafka.KafkaOutputs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.core.execution.CheckpointingMode;
import org.apache.flink.runtime.jobmanager.HighAvailabilityMode;
import org.apache.flink.state.rocksdb.RocksDBConfigurableOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.rocksdb.CompressionType;

/** The Flink configuration that the job prefers, and the configuration that it cannot run with. */
public final class FlinkSettings {
    /** The time between checkpoints where the job needs them and nobody has set one. */
    public static final Duration CHECKPOINT_INTERVAL = Duration.ofSeconds(1);

    /** The default number of key groups. Most small parallelisms divide it, so they spread evenly. */
    public static final int MAX_PARALLELISM = 120;

    private final ReadableConfig given;
    private final Configuration added = new Configuration();

    private FlinkSettings(ReadableConfig given) {
        this.given = given;
    }

    /** Sets what the environment leaves open. */
    public static void apply(StreamExecutionEnvironment env, JobSpec spec) {
        List<String> refusals = refusals(env.getConfiguration());
        if (!refusals.isEmpty()) {
            throw new UsageException(String.join("\n", refusals));
        }
        FlinkSettings settings = new FlinkSettings(env.getConfiguration());
        settings.fillIn(spec);
        env.configure(settings.added);
    }

    /** A line for each setting that would give wrong rows. */
    public static List<String> refusals(ReadableConfig given) {
        List<String> refusals = new ArrayList<>();
        if (given.get(CheckpointingOptions.ENABLE_UNALIGNED)) {
            refusals.add(CheckpointingOptions.ENABLE_UNALIGNED.key()
                    + " cannot be true: a restore could reorder records and progress reports.");
        }
        if (given.get(CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE) == CheckpointingMode.AT_LEAST_ONCE) {
            refusals.add(CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE.key()
                    + " cannot be AT_LEAST_ONCE: a restore would count records twice."
                    + " For faster Kafka output, use --delivery at-least-once.");
        }
        if (given.get(ExecutionOptions.RUNTIME_MODE) != RuntimeExecutionMode.STREAMING) {
            refusals.add(ExecutionOptions.RUNTIME_MODE.key() + " must be STREAMING, also for files.");
        }
        return refusals;
    }

    private void fillIn(JobSpec spec) {
        prefer(PipelineOptions.NAME, spec.name());
        prefer(PipelineOptions.GENERIC_TYPES, false);
        prefer(PipelineOptions.OBJECT_REUSE, true);
        prefer(PipelineOptions.MAX_PARALLELISM, MAX_PARALLELISM);
        prefer(ExecutionOptions.BUFFER_TIMEOUT, Duration.ofMillis(20));
        // Also without checkpoints: state past --state-memory must leave the heap.
        prefer(StateBackendOptions.STATE_BACKEND, "rocksdb");
        prefer(RocksDBConfigurableOptions.USE_BLOOM_FILTER, true);
        // Most of the log expires before it reaches the deeper levels, so compressing it earlier is wasted.
        prefer(
                RocksDBConfigurableOptions.COMPRESSION_PER_LEVEL,
                List.of(
                        CompressionType.NO_COMPRESSION,
                        CompressionType.NO_COMPRESSION,
                        CompressionType.LZ4_COMPRESSION));
        prefer(CheckpointingOptions.INCREMENTAL_CHECKPOINTS, true);
        if (HighAvailabilityMode.isHighAvailabilityModeActivated(Configuration.fromMap(given.toMap()))) {
            // Flink's default deletes the checkpoints of a job that fails, also of one that refuses to restore them.
            prefer(
                    CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
                    ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
        }
        if (KafkaOutputs.areUsedBy(spec.io())) {
            prefer(CheckpointingOptions.CHECKPOINTING_INTERVAL, CHECKPOINT_INTERVAL);
        }
    }

    private <T> void prefer(ConfigOption<T> option, T value) {
        if (given.getOptional(option).isEmpty()) {
            added.set(option, value);
        }
    }
}
