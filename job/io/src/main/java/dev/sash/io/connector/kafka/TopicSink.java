package dev.sash.io.connector.kafka;

import static dev.sash.io.connector.kafka.KafkaClients.untilAnswered;

import dev.sash.io.connector.EmptyStart;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.api.connector.sink2.CommitterInitContext;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.connector.kafka.sink.TwoPhaseCommittingStatefulSink;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.streaming.api.connector.sink2.CommittableMessage;
import org.apache.flink.streaming.api.connector.sink2.CommittableMessageTypeInfo;
import org.apache.flink.streaming.api.connector.sink2.SupportsPostCommitTopology;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.kafka.clients.admin.Admin;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Builds Flink's Kafka sink where it runs, so that its secrets never travel, and checks each restore for loss. */
final class TopicSink
        implements TwoPhaseCommittingStatefulSink<Message, WriterState, Prepared>,
                SupportsPostCommitTopology<Prepared> {
    private static final long serialVersionUID = 1L;
    private static final Logger LOG = LoggerFactory.getLogger(TopicSink.class);

    private final Destination destination;
    private final long checkpointWithAcceptedLoss;
    private final EmptyStart emptyStart;

    TopicSink(Destination destination, long checkpointWithAcceptedLoss, EmptyStart emptyStart) {
        this.destination = destination;
        this.checkpointWithAcceptedLoss = checkpointWithAcceptedLoss;
        this.emptyStart = emptyStart;
    }

    @Override
    public PrecommittingStatefulSinkWriter<Message, WriterState, Prepared> createWriter(WriterInitContext context)
            throws IOException {
        emptyStart.requireAllowed();
        return restoreWriter(context, List.of());
    }

    @Override
    public PrecommittingStatefulSinkWriter<Message, WriterState, Prepared> restoreWriter(
            WriterInitContext context, Collection<WriterState> states) throws IOException {
        if (!destination.isInUse() && states.isEmpty()) {
            return new UnusedWriter();
        }
        Admin admin = KafkaClients.admin(Recovery.reachable(destination));
        try {
            if (!states.isEmpty()) {
                recover(
                        new Recovery(destination.kafka(), admin, states),
                        context.getRestoredCheckpointId().orElseThrow());
            }
            if (!destination.isInUse()) {
                return new UnusedWriter();
            }
            return new TopicWriter(
                    destination,
                    untilAnswered(
                            destination.description(),
                            () -> ProducerSettings.forTopic(destination.kafka(), destination.topic(), admin)),
                    context,
                    states.stream().map(WriterState::delegate).toList());
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    private void recover(Recovery recovery, long checkpoint) {
        List<Receipt> losses = untilAnswered(destination.description(), () -> {
            recovery.abortLeftovers();
            return recovery.losses();
        });
        for (Receipt lost : losses) {
            LostOutputException loss = new LostOutputException(lost, checkpoint);
            if (checkpoint != checkpointWithAcceptedLoss) {
                throw new SuppressRestartsException(loss);
            }
            LOG.warn("Going on, as {} asks. {}", KafkaOutputs.ACCEPT_LOSS.key(), loss.getMessage());
        }
    }

    @Override
    public Committer<Prepared> createCommitter(CommitterInitContext context) {
        return new TopicCommitter(destination, context);
    }

    @Override
    public SimpleVersionedSerializer<Prepared> getCommittableSerializer() {
        return Prepared.serializer(destination.offlineFlinkSink().getCommittableSerializer());
    }

    @Override
    public SimpleVersionedSerializer<WriterState> getWriterStateSerializer() {
        return WriterState.serializer(destination.offlineFlinkSink().getWriterStateSerializer());
    }

    /** The committer hands ids back to the writer in memory, so they must share a slot even if they are not chained. */
    @Override
    public void addPostCommitTopology(DataStream<CommittableMessage<Prepared>> committed) {
        if (!destination.isInUse()) {
            return;
        }
        for (Transformation<?> step = committed.getTransformation();
                step.getOutputType() instanceof CommittableMessageTypeInfo<?>;
                step = step.getInputs().get(0)) {
            step.setCoLocationGroupKey(destination.transactionPrefix());
        }
    }

    /** Stands where a Kafka output may once have been. */
    private static final class UnusedWriter implements PrecommittingStatefulSinkWriter<Message, WriterState, Prepared> {
        @Override
        public void write(Message message, Context context) {
            throw new IllegalStateException("This output does not go to Kafka.");
        }

        @Override
        public void flush(boolean endOfInput) {}

        @Override
        public Collection<Prepared> prepareCommit() {
            return List.of();
        }

        @Override
        public List<WriterState> snapshotState(long checkpoint) {
            return List.of();
        }

        @Override
        public void close() {}
    }
}
