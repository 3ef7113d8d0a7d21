package dev.sash.cli.run;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.sash.flink.local.JobMetrics;
import dev.sash.flink.local.LocalJob;
import dev.sash.flink.spec.JobSpec;
import dev.sash.io.connector.file.ConsoleException;
import dev.sash.io.connector.file.FileConnector;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** One run of a job, from its start to its end, failure or Ctrl-C. */
final class Run implements AutoCloseable {
    private static final long POLL_MILLIS = 200;

    private final long startedAt = System.nanoTime();
    private final JobSpec spec;
    private final @Nullable StateDir state;
    private final PrintWriter err;
    private final Embedded flink;

    Run(JobSpec spec, Configuration settings, @Nullable StateDir state, PrintWriter err) throws IOException {
        this.spec = spec;
        this.state = state;
        this.err = err;
        flink = new Embedded(settings, state);
    }

    /** Returns the exit status. */
    int toEnd() throws IOException {
        if (state != null) {
            state.refuseToRepeat(spec.output());
        }
        Embedded.Plan plan = flink.plan(spec);
        if (state != null) {
            state.begin().ifPresent(note -> err.println("sash: " + note));
            plan.graph().registerJobStatusHook(state.finishMark(spec.output()));
        }
        LiveFiles files = new LiveFiles(spec);
        if (state == null || !state.resumes()) {
            files.announce(err);
        }
        try (Interrupts interrupts = new Interrupts()) {
            LocalJob job = plan.submit();
            CheckpointWatch checkpoints = new CheckpointWatch(job, flink.snapshots());
            watch(job, checkpoints, interrupts.first());
            boolean stopped =
                    !job.end().isDone() && checkpoints.failure().isEmpty() && stop(job, plan.isCheckpointed());
            Optional<Throwable> failure = job.end().join().or(checkpoints::failure);
            if (failure.isPresent()) {
                if (state == null) { // A checkpoint may refer to them.
                    files.afterFailure(job.metrics());
                }
                return failed(job, failure.get());
            }
            files.afterStop();
            return ended(job, stopped);
        }
    }

    private void watch(LocalJob job, CheckpointWatch checkpoints, CompletableFuture<?> interrupt) {
        try (Progress progress = new Progress(spec, job.metrics(), err)) {
            while (!waitBriefly(job.end(), interrupt)) {
                progress.update();
                checkpoints.update();
            }
        }
    }

    /** Whether one of them has happened. */
    private static boolean waitBriefly(CompletableFuture<?>... events) {
        return CompletableFuture.anyOf(events)
                .thenApply(any -> true)
                .completeOnTimeout(false, POLL_MILLIS, MILLISECONDS)
                .join();
    }

    /** Whether the job was stopped; if not, it has ended by itself meanwhile. */
    private boolean stop(LocalJob job, boolean checkpointed) {
        err.println("sash: Stopping. Press Ctrl-C again to quit at once.");
        if (!checkpointed) {
            job.cancel();
            job.end().join();
            return !job.hasFinished();
        }
        try {
            while (!job.hasStarted()) {
                if (waitBriefly(job.end())) {
                    return false;
                }
            }
            job.stop(flink.snapshots()).join();
            return true;
        } catch (CompletionException e) {
            // A savepoint also fails when the job ends first, and then that end is what counts.
            if (job.end()
                    .thenApply(any -> true)
                    .completeOnTimeout(false, 5_000, MILLISECONDS)
                    .join()) {
                return false;
            }
            throw e;
        }
    }

    private int failed(LocalJob job, Throwable failure) {
        if (ExceptionUtils.findThrowable(failure, ConsoleException.class)
                .filter(closed -> Terminal.isPipe(closed.console()))
                .filter(closed -> closed.console() == spec.output())
                .isPresent()) {
            return Exit.DONE; // Its reader has had enough, as after | head.
        }
        int status = Exit.explain(failure, err);
        return hasBegun(job.metrics()) ? Exit.FAILED : status;
    }

    /** Whether the job has written a row or read from a stream. After that, no failure counts as a refusal. */
    private boolean hasBegun(JobMetrics metrics) {
        Map<String, Long> read = metrics.totalsBy("recordsIn", "input");
        return metrics.total("rowsOut") > 0
                || spec.inputs().stream()
                        .filter(input -> !(input.connector() instanceof FileConnector))
                        .anyMatch(input -> read.containsKey(input.input().label()));
    }

    private int ended(LocalJob job, boolean stopped) {
        Summary summary = new Summary(spec, job.metrics());
        summary.lines(Duration.ofNanos(System.nanoTime() - startedAt)).forEach(err::println);
        if (stopped && state != null) {
            err.println("Stopped. The same command resumes from the folder " + state + ".");
        } else if (stopped && !spec.io().isLive()) {
            err.println("Stopped before the end of the input"
                    + (spec.output() instanceof FileConnector ? ", so " + spec.output() + " was not written." : "."));
            return Exit.FAILED;
        }
        return summary.rejects() > 0 ? Exit.DONE_WITH_REJECTS : Exit.DONE;
    }

    @Override
    public void close() {
        flink.close();
    }
}
