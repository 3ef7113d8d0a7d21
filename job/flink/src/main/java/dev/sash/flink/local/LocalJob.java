package dev.sash.flink.local;

import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.JobID;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.executiongraph.AccessExecutionVertex;
import org.apache.flink.runtime.jobmaster.JobResult;

/** A job on a {@link LocalFlink}. */
public final class LocalJob {
    private final LocalFlink flink;
    private final JobID id;
    private final JobMetrics metrics;
    private final CompletableFuture<JobResult> result;
    private final CompletableFuture<Optional<Throwable>> end;

    LocalJob(LocalFlink flink, JobID id, JobMetrics metrics, CompletableFuture<JobResult> result) {
        this.flink = flink;
        this.id = id;
        this.metrics = metrics;
        this.result = result;
        end = result.thenApply(ended -> ended.getSerializedThrowable()
                        .map(failure -> failure.deserializeError(LocalJob.class.getClassLoader())))
                .exceptionally(Optional::of);
    }

    public JobID id() {
        return id;
    }

    public JobMetrics metrics() {
        return metrics;
    }

    /** Completes when the job has ended in any way, with the failure if it failed. */
    public CompletableFuture<Optional<Throwable>> end() {
        return end;
    }

    /** Whether the job has ended without being cancelled or failing. */
    public boolean hasFinished() {
        return end.isDone()
                && !result.isCompletedExceptionally()
                && result.join().isSuccess();
    }

    /** Whether every task has started, as a savepoint requires. */
    public boolean hasStarted() {
        AccessExecutionGraph graph = flink.getExecutionGraph(id).join();
        boolean any = false;
        for (AccessExecutionVertex task : graph.getAllExecutionVertices()) {
            if (task.getExecutionState() != ExecutionState.RUNNING
                    && task.getExecutionState() != ExecutionState.FINISHED) {
                return false;
            }
            any = true;
        }
        return any;
    }

    /** How many checkpoints have failed, also for harmless reasons, such as a task that was still starting. */
    public CompletableFuture<Long> failedCheckpoints() {
        return flink.failedCheckpoints(id);
    }

    /** Takes a checkpoint besides the periodic ones. */
    public CompletableFuture<String> checkpoint() {
        return flink.triggerCheckpoint(id);
    }

    /** Takes a savepoint in the folder, commits the output and ends the job. Unfinished windows stay open. */
    public CompletableFuture<String> stop(Path folder) {
        return flink.stopWithSavepoint(id, folder.toUri().toString(), false, SavepointFormatType.NATIVE);
    }

    /** Ends the job with no savepoint and no commit. The future of {@link #end} tells when it has ended. */
    @SuppressWarnings("FutureReturnValueIgnored") // It fails only if the job has ended already.
    public void cancel() {
        flink.cancelJob(id);
    }
}
