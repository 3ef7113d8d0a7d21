package dev.sash.api.clock;

import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs a growing count: a few seconds after it has first grown, then at most once a minute, and at the end. */
public final class PeriodicWarning {
    private static final Logger LOG = LoggerFactory.getLogger(PeriodicWarning.class);
    private static final long FIRST_WAIT_MILLIS = 5_000;
    private static final long INTERVAL_MILLIS = 60_000;

    private final Supplier<String> message;
    private boolean raised;
    private long notBefore;

    public PeriodicWarning(Supplier<String> message) {
        this.message = message;
    }

    /** Notes that there is news. */
    public void raise() {
        if (!raised) {
            raised = true;
            notBefore = Math.max(notBefore, System.currentTimeMillis() + FIRST_WAIT_MILLIS);
        }
    }

    public void logIfDue() {
        if (raised && System.currentTimeMillis() >= notBefore) {
            raised = false;
            notBefore = System.currentTimeMillis() + INTERVAL_MILLIS;
            LOG.warn("{}", message.get());
        }
    }

    /** Not as a warning, since {@code sash run} prints those, and its summary says the same. */
    public void logLast() {
        if (raised) {
            raised = false;
            LOG.info("{}", message.get());
        }
    }
}
