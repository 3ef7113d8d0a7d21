package dev.sash.io.connector.kafka;

import java.io.IOException;
import java.util.List;
import org.apache.flink.util.ExceptionUtils;
import org.apache.kafka.common.errors.InvalidPidMappingException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.TransactionAbortableException;

/** Kafka has ended a transaction of the running job. Its errors are the same for a fenced producer and a timeout. */
public final class AbortedTransactionException extends IOException {
    private static final long serialVersionUID = 1L;
    private static final List<Class<? extends Exception>> KAFKA_ERRORS = List.of(
            ProducerFencedException.class,
            InvalidProducerEpochException.class,
            InvalidTxnStateException.class,
            InvalidPidMappingException.class,
            TransactionAbortableException.class);

    private AbortedTransactionException(Destination destination, String why, Throwable cause) {
        super("Kafka aborted the transaction for " + destination.description() + ": " + why + ".", cause);
    }

    static boolean isCauseOf(Throwable failure) {
        return KAFKA_ERRORS.stream()
                .anyMatch(error -> ExceptionUtils.findThrowable(failure, error).isPresent());
    }

    /** For a transaction that is known to have been open for so many milliseconds. */
    static AbortedTransactionException after(long age, long timeout, Destination destination, Throwable cause) {
        return new AbortedTransactionException(
                destination, age < timeout ? fenced(destination) : expired(timeout), cause);
    }

    static AbortedTransactionException ofUnknownAge(long timeout, Destination destination, Throwable cause) {
        return new AbortedTransactionException(destination, fenced(destination) + ", or " + expired(timeout), cause);
    }

    private static String fenced(Destination destination) {
        return "this job was fenced by another with the same --name (" + destination.jobName() + ") and topic";
    }

    private static String expired(long timeout) {
        return "it was open for longer than transaction.timeout.ms (" + timeout + " ms)";
    }
}
