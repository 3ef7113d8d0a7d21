package dev.sash.api.operator;

import java.util.concurrent.CompletableFuture;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.operators.coordination.CoordinatorStore;
import org.apache.flink.runtime.operators.coordination.OperatorCoordinator;
import org.apache.flink.runtime.operators.coordination.OperatorEvent;
import org.jspecify.annotations.Nullable;

/** The state operator's coordinator. It has no state, and hands each {@link ComputeProgress} to the source, if that listens. */
record ProgressForwarder(CoordinatorStore coordinators) implements OperatorCoordinator {
    /** Makes the coordinator in the JobManager. */
    record Factory(OperatorID operator) implements OperatorCoordinator.Provider {
        @Override
        public OperatorID getOperatorId() {
            return operator;
        }

        @Override
        public OperatorCoordinator create(OperatorCoordinator.Context context) {
            return new ProgressForwarder(context.getCoordinatorStore());
        }
    }

    @Override
    public void handleEventFromOperator(int subtask, int attempt, OperatorEvent progress) throws Exception {
        if (coordinators.get(ComputeProgress.LISTENER) instanceof OperatorCoordinator source) {
            source.handleEventFromOperator(0, 0, progress);
        }
    }

    @Override
    public void checkpointCoordinator(long checkpoint, CompletableFuture<byte[]> state) {
        state.complete(new byte[0]);
    }

    @Override
    public void start() {}

    @Override
    public void close() {}

    @Override
    public void notifyCheckpointComplete(long checkpoint) {}

    @Override
    public void resetToCheckpoint(long checkpoint, byte @Nullable [] state) {}

    @Override
    public void subtaskReset(int subtask, long checkpoint) {}

    @Override
    public void executionAttemptFailed(int subtask, int attempt, @Nullable Throwable cause) {}

    @Override
    public void executionAttemptReady(int subtask, int attempt, SubtaskGateway gateway) {}
}
