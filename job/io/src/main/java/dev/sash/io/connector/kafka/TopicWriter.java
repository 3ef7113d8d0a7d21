package dev.sash.io.connector.kafka;

import java.io.IOException;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.connector.kafka.sink.KafkaCommittable;
import org.apache.flink.connector.kafka.sink.KafkaWriterState;
import org.apache.flink.connector.kafka.sink.TwoPhaseCommittingStatefulSink;
import org.apache.flink.connector.kafka.sink.TwoPhaseCommittingStatefulSink.PrecommittingStatefulSinkWriter;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Flink's Kafka writer, with a {@link Receipt} in its state for each transaction that it has handed on. */
final class TopicWriter implements PrecommittingStatefulSinkWriter<Message, WriterState, Prepared> {
    /** The share of its timeout after which a transaction enters no checkpoint. The rest is for the commit. */
    private static final double SAFE_SHARE = 0.75;

    private final PrecommittingStatefulSinkWriter<Message, KafkaWriterState, KafkaCommittable> delegate;
    private final Destination destination;
    private final long timeout;
    private final WaitLog waits;
    private final Map<String, Receipt> receipts = new HashMap<>();
    private long lastCheckpoint;
    private long records;
    private long begun;
    private volatile @Nullable RecordMetadata lastStored;

    TopicWriter(
            Destination destination, ProducerSettings settings, WriterInitContext context, List<KafkaWriterState> state)
            throws IOException {
        this.destination = destination;
        timeout = settings.transactionTimeout();
        lastCheckpoint = context.getRestoredCheckpointId().orElse(0);
        TwoPhaseCommittingStatefulSink<Message, KafkaWriterState, KafkaCommittable> sink =
                destination.flinkSink(settings.properties());
        WriterInitContext observing = new ObservingContext(context, stored -> lastStored = stored, this::explain);
        waits = new WaitLog(destination);
        try {
            delegate = call(() -> sink.restoreWriter(observing, state));
        } catch (IOException e) {
            waits.close();
            throw e;
        }
        if (destination.kafka().exactlyOnce()) {
            closeAdminOf(delegate);
        }
    }

    @Override
    public void write(Message message, Context context) throws IOException {
        if (records++ == 0) {
            begun = System.currentTimeMillis();
        }
        call(() -> {
            delegate.write(message, context);
            return message;
        });
    }

    @Override
    public void flush(boolean endOfInput) throws IOException {
        call(() -> {
            delegate.flush(endOfInput);
            return endOfInput;
        });
    }

    @Override
    public Collection<Prepared> prepareCommit() throws IOException {
        List<Prepared> prepared = new ArrayList<>();
        for (KafkaCommittable transaction : call(delegate::prepareCommit)) {
            receipts.put(transaction.getTransactionalId(), receiptOf(transaction));
            prepared.add(new Prepared(transaction, lastCheckpoint));
        }
        records = 0;
        return prepared;
    }

    @Override
    public List<WriterState> snapshotState(long checkpoint) throws IOException {
        lastCheckpoint = checkpoint;
        List<WriterState> states = new ArrayList<>();
        Map<String, Receipt> open = new HashMap<>();
        for (KafkaWriterState state : call(() -> delegate.snapshotState(checkpoint))) {
            List<Receipt> own = state.getPrecommittedTransactionalIds().stream()
                    .map(transaction -> receipts.get(transaction.getTransactionalId()))
                    .filter(Objects::nonNull)
                    .toList();
            own.forEach(receipt -> open.put(receipt.transactionalId(), receipt));
            states.add(new WriterState(state, own));
        }
        receipts.keySet().retainAll(open.keySet());
        for (Receipt receipt : open.values()) {
            requireTimeToCommit(receipt);
        }
        return states;
    }

    @Override
    public void close() {
        waits.close();
        Closing.quietly(delegate);
    }

    /** Every call to Flink's sink may wait for the brokers, and may find the transaction aborted. */
    private <T> T call(Callable<T> call) throws IOException {
        waits.callBegins();
        try {
            return call.call();
        } catch (Exception e) {
            throw explain(e);
        } finally {
            waits.callEnds();
        }
    }

    private IOException explain(Exception failure) {
        if (!AbortedTransactionException.isCauseOf(failure)) {
            return new IOException(
                    "Cannot write " + destination.description() + ": " + ExceptionUtils.getRootCauseMessage(failure),
                    failure);
        }
        return records == 0
                ? AbortedTransactionException.ofUnknownAge(timeout, destination, failure)
                : AbortedTransactionException.after(System.currentTimeMillis() - begun, timeout, destination, failure);
    }

    private Receipt receiptOf(KafkaCommittable transaction) {
        RecordMetadata last = Objects.requireNonNull(lastStored, "Flink flushes before it prepares a commit");
        return new Receipt(
                transaction.getTransactionalId(),
                transaction.getProducerId(),
                transaction.getEpoch(),
                records,
                begun,
                new TopicPartition(last.topic(), last.partition()),
                last.offset(),
                last.timestamp());
    }

    /** Failing before the checkpoint completes costs a replay; a timeout after it would cost the records. */
    private void requireTimeToCommit(Receipt receipt) throws IOException {
        long age = System.currentTimeMillis() - receipt.begun();
        if (age > timeout * SAFE_SHARE) {
            throw new IOException("The transaction " + receipt.transactionalId() + " has waited " + age
                    + " ms for a checkpoint, and may reach transaction.timeout.ms before its commit. Nothing is lost:"
                    + " a restart writes its records again.");
        }
    }

    /** Flink's sink uses an admin client once, as it starts, and never closes it: each restart would leak a thread. */
    private static void closeAdminOf(Object writer) throws IOException {
        try {
            Field field = writer.getClass().getDeclaredField("adminClient");
            field.setAccessible(true);
            if (field.get(writer) instanceof Admin admin) {
                admin.close(Duration.ZERO);
            }
        } catch (ReflectiveOperationException e) {
            throw new IOException("This is not the Kafka connector that Sash was built with.", e);
        }
    }
}
