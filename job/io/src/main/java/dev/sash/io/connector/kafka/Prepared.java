package dev.sash.io.connector.kafka;

import org.apache.flink.connector.kafka.sink.KafkaCommittable;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/**
 * A transaction on its way to the committer.
 *
 * @param afterCheckpoint the checkpoint that its records follow; 0 before the first
 */
record Prepared(KafkaCommittable transaction, long afterCheckpoint) {
    static SimpleVersionedSerializer<Prepared> serializer(SimpleVersionedSerializer<KafkaCommittable> delegate) {
        return new ExtendedSerializer<>(
                delegate,
                Prepared::transaction,
                (prepared, out) -> out.writeCount(prepared.afterCheckpoint),
                (transaction, in) -> new Prepared(transaction, in.readCount()));
    }
}
