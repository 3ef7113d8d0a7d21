package dev.sash.cli.run;

import static org.apache.commons.lang3.exception.ExceptionUtils.getRootCause;

import dev.sash.flink.local.LocalJob;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.runtime.checkpoint.CheckpointException;
import org.apache.flink.runtime.checkpoint.CheckpointFailureReason;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Ends a job whose checkpoints fail, and keeps the cause. Flink only logs why a periodic checkpoint failed, but tells
 * whoever asks for one. So each failure is followed by such a request, and the job ends if that fails too.
 */
final class CheckpointWatch {
    /** The reasons that Flink counts against a job. The others come with its start, stop or failure. */
    private static final Set<CheckpointFailureReason> FAULTS = EnumSet.of(
            CheckpointFailureReason.IO_EXCEPTION,
            CheckpointFailureReason.CHECKPOINT_ASYNC_EXCEPTION,
            CheckpointFailureReason.CHECKPOINT_DECLINED,
            CheckpointFailureReason.CHECKPOINT_EXPIRED,
            CheckpointFailureReason.FINALIZE_CHECKPOINT_FAILURE);

    private final LocalJob job;
    private final Path folder;
    private CompletableFuture<?> looking = CompletableFuture.completedFuture(null);
    private volatile long failuresSeen;
    private volatile @Nullable Throwable failure;

    CheckpointWatch(LocalJob job, Path folder) {
        this.job = job;
        this.folder = folder;
    }

    /** Never blocks. */
    void update() {
        if (looking.isDone() && failure == null) {
            looking = job.failedCheckpoints().thenCompose(this::tryOneIfMore).exceptionally(this::endIfFault);
        }
    }

    /** Why this has cancelled the job, if it has. */
    Optional<Throwable> failure() {
        return Optional.ofNullable(failure);
    }

    private CompletableFuture<String> tryOneIfMore(long failures) {
        boolean more = failures > failuresSeen;
        failuresSeen = failures;
        return more ? job.checkpoint() : CompletableFuture.completedFuture("");
    }

    private String endIfFault(Throwable thrown) {
        if (ExceptionUtils.findThrowable(thrown, CheckpointException.class)
                .filter(failed -> FAULTS.contains(failed.getCheckpointFailureReason()))
                .isPresent()) {
            failure = new IOException(
                    "Cannot write a checkpoint to " + folder + ": "
                            + getRootCause(thrown).getMessage(),
                    thrown);
            job.cancel();
        }
        return "";
    }
}
