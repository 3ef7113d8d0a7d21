package dev.sash.io.connector.kafka;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.connector.kafka.sink.KafkaWriterState;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** The sink's state for one range of transactional ids, and a receipt for each of its open transactions. */
record WriterState(KafkaWriterState delegate, List<Receipt> receipts) {
    static SimpleVersionedSerializer<WriterState> serializer(SimpleVersionedSerializer<KafkaWriterState> delegate) {
        return new ExtendedSerializer<>(
                delegate, WriterState::delegate, WriterState::writeReceipts, WriterState::withReceipts);
    }

    /** Flink's sink names a transaction {@code PREFIX-SUBTASK-NUMBER}. */
    boolean owns(String transactionalId) {
        return transactionalId.startsWith(
                delegate.getTransactionalIdPrefix() + "-" + delegate.getOwnedSubtaskId() + "-");
    }

    private void writeReceipts(ByteWriter out) {
        out.writeCount(receipts.size());
        receipts.forEach(receipt -> receipt.writeTo(out));
    }

    private static WriterState withReceipts(KafkaWriterState delegate, ByteReader in) {
        int count = in.readSize();
        return new WriterState(
                delegate,
                Stream.generate(() -> Receipt.readFrom(in)).limit(count).toList());
    }
}
