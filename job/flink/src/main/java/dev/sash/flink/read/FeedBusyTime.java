package dev.sash.flink.read;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.Collection;

/**
 * Adds the feeds' CPU time to the task's {@code busyTimeMsPerSecond}, by which the autoscaler sizes the source.
 *
 * <p>Flink counts a task as busy while its thread is in the reader. So a reader with nothing to emit waits for its
 * feeds there, for as long as they have worked, and only then reports that it is idle. New records end either wait.
 */
final class FeedBusyTime {
    /** The longest that a checkpoint, a timer or an event waits for the task's thread. */
    private static final long SLICE = MILLISECONDS.toNanos(2);

    /** A saturated source has no idle time to spend, and must not look busy long after its load has fallen. */
    private static final long MOST_UNCOUNTED = SECONDS.toNanos(1);

    private final Collection<Feed> feeds;
    private final Signal signal;
    private long uncounted;

    FeedBusyTime(Collection<Feed> feeds, Signal signal) {
        this.feeds = feeds;
        this.signal = signal;
    }

    /** Waits for one slice or the signal. Returns false at once if less than a slice of work is uncounted. */
    boolean spend() {
        for (Feed feed : feeds) {
            uncounted = Math.min(uncounted + feed.takeCpuNanos(), MOST_UNCOUNTED);
        }
        if (uncounted < SLICE) {
            return false;
        }
        long start = System.nanoTime();
        signal.awaitAtMost(SLICE);
        uncounted = Math.max(0, uncounted - (System.nanoTime() - start));
        return true;
    }
}
