package dev.sash.io.connector.kafka;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.connector.kafka.sink.KafkaWriterState;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** The connector's state for one range of transactional ids, and a receipt for each of its open transactions. */
record WriterState(KafkaWriterState connector, List<Receipt> receipts) {
    static SimpleVersionedSerializer<WriterState> serializer(SimpleVersionedSerializer<KafkaWriterState> connector) {
        return new ExtendedSerializer<>(
                connector, WriterState::connector, WriterState::writeReceipts, WriterState::withReceipts);
    }

    /** The connector names a transaction {@code PREFIX-SUBTASK-NUMBER}. */
    boolean owns(String transactionalId) {
        return transactionalId.startsWith(
                connector.getTransactionalIdPrefix() + "-" + connector.getOwnedSubtaskId() + "-");
    }

    private void writeReceipts(ByteWriter out) {
        out.writeCount(receipts.size());
        receipts.forEach(receipt -> receipt.writeTo(out));
    }

    private static WriterState withReceipts(KafkaWriterState connector, ByteReader in) {
        int count = in.readSize();
        return new WriterState(
                connector,
                Stream.generate(() -> Receipt.readFrom(in)).limit(count).toList());
    }
}
