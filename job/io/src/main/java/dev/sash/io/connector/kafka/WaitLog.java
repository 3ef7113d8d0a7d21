package dev.sash.io.connector.kafka;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says so while one call to a producer lasts. A producer waits for the brokers without a limit, and in silence. */
final class WaitLog implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WaitLog.class);
    private static final long INTERVAL_SECONDS = 15;
    private static final long NO_CALL = 0;

    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(new ExecutorThreadFactory("sash-kafka-wait"));
    private final AtomicLong current = new AtomicLong(NO_CALL);
    private final Destination destination;
    private long calls;
    private long seenByTimer = NO_CALL;

    @SuppressWarnings("FutureReturnValueIgnored") // Closing the timer ends it.
    WaitLog(Destination destination) {
        this.destination = destination;
        timer.scheduleWithFixedDelay(this::look, INTERVAL_SECONDS, INTERVAL_SECONDS, SECONDS);
    }

    void callBegins() {
        current.lazySet(++calls);
    }

    void callEnds() {
        current.lazySet(NO_CALL);
    }

    private void look() {
        long call = current.get();
        if (call != NO_CALL && call == seenByTimer) {
            LOG.warn("Kafka does not answer for {}. Sash waits.", destination.description());
        }
        seenByTimer = call;
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
