package dev.sash.io.connector.kafka;

import java.time.Instant;

/** Records that a checkpoint counts as written were never committed. The message is complete without a stack trace. */
public final class LostOutputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    LostOutputException(Receipt lost, long checkpoint) {
        super(
                ("Output was lost: Kafka aborted the transaction %s, with %d record(s) for the topic %s written from %s to"
                                + " %s. Checkpoint %d holds it, and was not restored within transaction.timeout.ms, or another"
                                + " job with the same --name and topic has run since.\n"
                                + "To replay, restore a savepoint from before that time, or start with no state and with"
                                + " --kafka.start early enough to fill the windows; other rows are then written twice."
                                + " To go on without the lost records, restore with the Flink setting %s=%d.")
                        .formatted(
                                lost.transactionalId(),
                                lost.records(),
                                lost.partition().topic(),
                                Instant.ofEpochMilli(lost.begun()),
                                Instant.ofEpochMilli(lost.timestamp()),
                                checkpoint,
                                KafkaOutputs.ACCEPT_LOSS.key(),
                                checkpoint));
    }
}
