package dev.sash.io.connector.kafka;

import dev.sash.api.types.Results;
import dev.sash.core.record.Reject;
import dev.sash.core.spec.UsageException;
import dev.sash.io.connector.EmptyStart;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.connector.OutputConnector;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.CheckpointConfig;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Attaches a job's rows and rejects to their topics. */
public final class KafkaOutputs {
    /** It names one checkpoint, so that it cannot hide a later loss if it is left in a manifest. */
    public static final ConfigOption<Long> ACCEPT_LOSS = ConfigOptions.key("sash.accept-lost-output")
            .longType()
            .defaultValue(-1L)
            .withDescription("The checkpoint to restore even though Kafka has aborted some of its output.");

    private KafkaOutputs() {}

    /** Whether the rows or the rejects go to a topic. */
    public static boolean areUsedBy(IoSpec job) {
        return job.output() instanceof KafkaConnector || job.rejects() instanceof KafkaConnector;
    }

    /** Returns the job's rejects, with those of the rows that are too large for their topic. */
    static DataStream<Reject> writeRows(Results results, IoSpec job) {
        Destination rows = destination(job, Destination.ROWS, job.output());
        SingleOutputStreamOperator<Message> messages = results.rows()
                .process(new RowMessages(job, rows), Message.TYPE)
                .uid("kafka-encode-rows")
                .name("encode rows");
        attach(messages, rows);
        return results.rejects().union(messages.getSideOutput(RowMessages.OVERSIZED));
    }

    static void writeRejects(DataStream<Reject> rejects, IoSpec job) {
        Destination destination = destination(job, Destination.REJECTS, job.rejects());
        attach(
                rejects.map(new RejectMessages(job, destination), Message.TYPE)
                        .uid("kafka-encode-rejects")
                        .name("encode rejects"),
                destination);
    }

    /** Call it once checkpoints are configured. An output that went to Kafka before a restore may still have a transaction to commit. */
    public static void addPlaceholderSinks(DataStream<Reject> anchor, IoSpec job) {
        Stream.of(
                        destination(job, Destination.ROWS, job.output()),
                        destination(job, Destination.REJECTS, job.rejects()))
                .filter(destination -> !destination.isInUse())
                .forEach(unused -> addPlaceholderSink(anchor, unused));
    }

    private static Destination destination(IoSpec job, String role, OutputConnector output) {
        return new Destination(
                job.kafka(), job.name(), role, output instanceof KafkaConnector kafka ? kafka.topic() : "");
    }

    /** A sink that gets nothing, and takes over the state that a former Kafka output left in the snapshot. */
    private static void addPlaceholderSink(DataStream<Reject> anchor, Destination unused) {
        StreamExecutionEnvironment env = anchor.getExecutionEnvironment();
        boolean mayRestore = env.getCheckpointConfig().isCheckpointingEnabled()
                || env.getConfiguration()
                        .getOptional(StateRecoveryOptions.SAVEPOINT_PATH)
                        .isPresent();
        if (mayRestore) {
            attach(
                    anchor.<Message>flatMap((reject, out) -> {}, Message.TYPE)
                            .uid("kafka-no-" + unused.role())
                            .name("no " + unused.role()),
                    unused);
        }
    }

    private static void attach(DataStream<Message> messages, Destination destination) {
        if (destination.isInUse() && destination.kafka().exactlyOnce()) {
            requireTimelyCheckpoints(messages.getExecutionEnvironment().getCheckpointConfig(), destination);
        }
        ReadableConfig settings = messages.getExecutionEnvironment().getConfiguration();
        messages.sinkTo(new TopicSink(destination, settings.get(ACCEPT_LOSS), EmptyStart.of(settings)))
                .uid("kafka-" + destination.role())
                .name(destination.isInUse() ? "kafka:" + destination.topic() : "former Kafka " + destination.role());
    }

    private static void requireTimelyCheckpoints(CheckpointConfig checkpoints, Destination destination) {
        long timeout = ProducerSettings.of(destination.kafka()).transactionTimeout();
        intervalRefusal(Duration.ofMillis(checkpoints.getCheckpointInterval()), Duration.ofMillis(timeout))
                .ifPresent(refusal -> {
                    throw new UsageException(refusal);
                });
    }

    /** Why checkpoints at this interval cannot commit transactions in time. One that is not positive means none. */
    public static Optional<String> intervalRefusal(Duration interval, Duration transactionTimeout) {
        long longest = transactionTimeout.toMillis() / 2;
        if (interval.toMillis() > 0 && interval.toMillis() <= longest) {
            return Optional.empty();
        }
        return Optional.of("Exactly-once output is committed at checkpoints, so execution.checkpointing.interval"
                + " must be set, to at most " + longest + " ms: half of Kafka's transaction.timeout.ms.");
    }
}
