package dev.sash.io.connector.kafka;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Closes a part of Flink's sink. Flink ends the whole TaskManager if a failed task throws or blocks as it closes, and
 * Flink's sink does both when it cannot abort its transaction. The next start aborts it, or Kafka at its timeout.
 */
final class Closing {
    private static final Logger LOG = LoggerFactory.getLogger(Closing.class);
    private static final long GRACE_MILLIS = 3_000;

    private Closing() {}

    static void quietly(AutoCloseable delegate) {
        Thread closer = new Thread(() -> close(delegate), "sash-kafka-close");
        closer.setDaemon(true);
        closer.start();
        try {
            closer.join(GRACE_MILLIS);
            closer.interrupt(); // It then gives up the abort, and still releases its producers.
            closer.join(GRACE_MILLIS);
        } catch (InterruptedException e) {
            closer.interrupt();
            Thread.currentThread().interrupt();
        }
    }

    private static void close(AutoCloseable delegate) {
        try {
            delegate.close();
        } catch (Exception e) {
            LOG.info("A Kafka producer did not close cleanly", e);
        }
    }
}
