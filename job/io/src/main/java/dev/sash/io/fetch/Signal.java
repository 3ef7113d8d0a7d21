package dev.sash.io.fetch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Wakes one thread, and also by itself after a timeout. The thread lowers the signal, looks for work,
 * and only then waits, so that no change is missed.
 */
public final class Signal {
    /** Milliseconds between progress reports in silence, and between looks at anything else that sends no signal. */
    public static final long TIMEOUT_MILLIS = 100;

    private volatile CompletableFuture<@Nullable Void> raised = new CompletableFuture<>();

    public void raise() {
        raised.complete(null);
    }

    public void lower() {
        if (raised.isDone()) {
            raised = new CompletableFuture<>();
        }
    }

    public CompletableFuture<@Nullable Void> next() {
        return raised.completeOnTimeout(null, TIMEOUT_MILLIS, MILLISECONDS);
    }

    /** Waits for the signal, but no longer than so many nanoseconds. An interrupt ends the wait and stays set. */
    public void awaitAtMost(long nanos) {
        try {
            raised.get(nanos, NANOSECONDS);
        } catch (TimeoutException expected) {
            // The caller looks for work again either way.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException e) {
            throw new IllegalStateException("a signal cannot fail", e);
        }
    }

    public void await() throws InterruptedException {
        try {
            next().get();
        } catch (ExecutionException e) {
            throw new IllegalStateException("a signal cannot fail", e);
        }
    }
}
