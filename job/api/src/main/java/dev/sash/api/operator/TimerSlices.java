package dev.sash.api.operator;

import dev.sash.core.compute.Computation;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.apache.flink.api.common.operators.ProcessingTimeService;

/**
 * Fires a computation's timers in slices of wall-clock time. Between two slices the task reads its input, so a
 * checkpoint's barrier gets through however many rows are due.
 */
final class TimerSlices {
    private static final long SLICE_MILLIS = 50;
    private static final long GAP_MILLIS = 1;
    private static final int KEYS_BETWEEN_LOOKS = 64;

    private final Computation computation;
    private final ProcessingTimeService wallClock;
    private final Consumer<Boolean> afterSlice;
    private final IntPredicate sliceIsOver = this::sliceIsOver;
    private boolean nextIsScheduled;
    private int keysSinceLook;
    private long deadline;

    /** @param afterSlice hears whether timers are still due */
    TimerSlices(Computation computation, ProcessingTimeService wallClock, Consumer<Boolean> afterSlice) {
        this.computation = computation;
        this.wallClock = wallClock;
        this.afterSlice = afterSlice;
    }

    /** Fires a slice now, unless one is already waiting for its turn. */
    @SuppressWarnings("FutureReturnValueIgnored") // Flink fails the task if a timer throws.
    void fire() {
        if (nextIsScheduled) {
            return;
        }
        deadline = wallClock.getCurrentProcessingTime() + SLICE_MILLIS;
        nextIsScheduled = !computation.fireTimers(sliceIsOver);
        afterSlice.accept(nextIsScheduled);
        if (nextIsScheduled) {
            wallClock.registerTimer(wallClock.getCurrentProcessingTime() + GAP_MILLIS, now -> {
                nextIsScheduled = false;
                fire();
            });
        }
    }

    private boolean sliceIsOver(int keys) {
        keysSinceLook += keys;
        if (keysSinceLook < KEYS_BETWEEN_LOOKS) {
            return false;
        }
        keysSinceLook = 0;
        return wallClock.getCurrentProcessingTime() >= deadline;
    }
}
