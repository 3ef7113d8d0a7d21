package dev.sash.io.source;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.sash.io.fetch.Signal;
import dev.sash.io.fetch.SplitFetcher;
import java.util.Collection;

/**
 * Adds the fetchers' CPU time to the task's {@code busyTimeMsPerSecond}, by which the autoscaler sizes the source.
 *
 * <p>Flink counts a task as busy while its thread is in the reader. So a reader with nothing to emit waits for its
 * fetchers there, for as long as they have worked, and only then reports that it is idle. New records end either wait.
 */
final class FetcherBusyTime {
    /** The longest that a checkpoint, a timer or an event waits for the task's thread. */
    private static final long SLICE = MILLISECONDS.toNanos(2);

    /** A saturated source has no idle time to spend, and must not look busy long after its load has fallen. */
    private static final long MOST_UNCOUNTED = SECONDS.toNanos(1);

    private final Collection<SplitFetcher> fetchers;
    private final Signal signal;
    private long uncounted;

    FetcherBusyTime(Collection<SplitFetcher> fetchers, Signal signal) {
        this.fetchers = fetchers;
        this.signal = signal;
    }

    /** Waits for one slice or the signal. Returns false at once if less than a slice of work is uncounted. */
    boolean spend() {
        for (SplitFetcher fetcher : fetchers) {
            uncounted = Math.min(uncounted + fetcher.takeCpuNanos(), MOST_UNCOUNTED);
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
