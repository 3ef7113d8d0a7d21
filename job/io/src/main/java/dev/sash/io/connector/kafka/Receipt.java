package dev.sash.io.connector.kafka;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.common.TopicPartition;

/**
 * What a checkpoint remembers of a transaction that is yet to be committed, so that a restore can learn its fate.
 *
 * @param begun the wall time of its first record
 * @param partition with {@code offset} and {@code timestamp}, its last record
 */
record Receipt(
        String transactionalId,
        long producerId,
        int epoch,
        long records,
        long begun,
        TopicPartition partition,
        long offset,
        long timestamp) {

    /** Whether the id has not moved on to a later transaction, or been fenced. */
    boolean isCurrentIn(TransactionDescription id) {
        return id.producerId() == producerId && id.producerEpoch() == epoch;
    }

    /** Whether the id's state may tell of this transaction. Ending one can raise the epoch by one. */
    boolean isLatestIn(TransactionDescription id) {
        return isCurrentIn(id) || (id.producerId() == producerId && id.producerEpoch() == epoch + 1);
    }

    void writeTo(ByteWriter out) {
        out.writeString(transactionalId);
        out.writeCount(producerId);
        out.writeCount(epoch);
        out.writeCount(records);
        out.writeLong(begun);
        out.writeString(partition.topic());
        out.writeCount(partition.partition());
        out.writeCount(offset);
        out.writeLong(timestamp);
    }

    static Receipt readFrom(ByteReader in) {
        return new Receipt(
                in.readString(),
                in.readCount(),
                in.readSize(),
                in.readCount(),
                in.readLong(),
                new TopicPartition(in.readString(), in.readSize()),
                in.readCount(),
                in.readLong());
    }
}
