package dev.sash.io.connector.kafka;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.api.connector.sink2.CommitterInitContext;
import org.apache.flink.connector.kafka.sink.KafkaCommittable;
import org.apache.flink.connector.kafka.sink.internal.FlinkKafkaInternalProducer;
import org.apache.flink.connector.kafka.sink.internal.KafkaCommitter;
import org.apache.flink.util.ExceptionUtils;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.errors.InvalidPidMappingException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * Flink's Kafka committer, except that no refused commit is only logged. A refusal of a transaction from this run
 * restarts the job. A refusal of a restored one says nothing, since Kafka also fences a transaction that was committed
 * before the restore: {@link Recovery} judges those.
 *
 * <p>It commits whatever the delivery and the output are now, because a restored transaction is owed either way.
 */
final class TopicCommitter implements Committer<Prepared> {
    private final Destination destination;
    private final CommitterInitContext context;
    private @Nullable KafkaCommitter delegate;
    private @Nullable WaitLog waits;

    TopicCommitter(Destination destination, CommitterInitContext context) {
        this.destination = destination;
        this.context = context;
    }

    @Override
    public void commit(Collection<CommitRequest<Prepared>> requests) throws IOException, InterruptedException {
        long restoredCheckpoint = context.getRestoredCheckpointId().orElse(0);
        for (CommitRequest<Prepared> request : requests) {
            boolean restored = request.getCommittable().afterCheckpoint() < restoredCheckpoint;
            if (waits == null) {
                waits = new WaitLog(destination);
            }
            waits.callBegins();
            try {
                delegate().commit(List.of(new StrictRequest(request, restored, destination)));
            } finally {
                waits.callEnds();
            }
        }
    }

    @Override
    public void close() {
        if (waits != null) {
            waits.close();
        }
        if (delegate != null) {
            Closing.quietly(delegate);
        }
    }

    private KafkaCommitter delegate() {
        if (delegate == null) {
            // The prefix names a channel to the writer, and must be unique in the JVM even if there is no such writer.
            String channel = destination.isInUse()
                    ? destination.transactionPrefix()
                    : UUID.randomUUID().toString();
            Properties properties =
                    ProducerSettings.of(Recovery.reachable(destination)).properties();
            properties.put(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
            properties.put(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
            delegate = new KafkaCommitter(
                    properties,
                    channel,
                    context.getTaskInfo().getIndexOfThisSubtask(),
                    context.getTaskInfo().getAttemptNumber(),
                    true,
                    FlinkKafkaInternalProducer::new);
        }
        return delegate;
    }

    private record StrictRequest(CommitRequest<Prepared> request, boolean restored, Destination destination)
            implements CommitRequest<KafkaCommittable> {

        @Override
        public KafkaCommittable getCommittable() {
            return request.getCommittable().transaction();
        }

        @Override
        public int getNumberOfRetries() {
            return request.getNumberOfRetries();
        }

        @Override
        public void signalFailedWithKnownReason(Throwable refusal) {
            if (restored) {
                request.signalAlreadyCommitted();
            } else {
                fail(refusal);
            }
        }

        /** Kafka forgets an unused id after a week, which must not keep an old savepoint from being restored. */
        @Override
        public void signalFailedWithUnknownReason(Throwable failure) {
            if (ExceptionUtils.findThrowable(failure, InvalidPidMappingException.class)
                    .isPresent()) {
                signalFailedWithKnownReason(failure);
            } else {
                fail(failure);
            }
        }

        private void fail(Throwable failure) {
            long timeout = ProducerSettings.of(destination.kafka()).transactionTimeout();
            request.signalFailedWithUnknownReason(
                    AbortedTransactionException.isCauseOf(failure)
                            ? AbortedTransactionException.ofUnknownAge(timeout, destination, failure)
                            : failure);
        }

        /** The client has given up, and the sink's producer cannot commit twice. */
        @Override
        public void retryLater() {
            request.signalFailedWithUnknownReason(new TimeoutException("Kafka did not answer the commit of "
                    + getCommittable().getTransactionalId() + ". The restart will commit it."));
        }

        @Override
        public void updateAndRetryLater(KafkaCommittable updated) {
            retryLater();
        }

        @Override
        public void signalAlreadyCommitted() {
            request.signalAlreadyCommitted();
        }
    }
}
