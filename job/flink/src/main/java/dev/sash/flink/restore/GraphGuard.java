package dev.sash.flink.restore;

import dev.sash.core.spec.UsageException;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.runtime.checkpoint.OperatorState;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.runtime.jobgraph.OperatorID;

/** Refuses a job graph that Flink could not restore a snapshot into. */
public final class GraphGuard {
    private GraphGuard() {}

    public static void check(ReadableConfig configuration, JobGraph job) {
        Snapshot.toRestore(configuration)
                .ifPresent(snapshot ->
                        check(snapshot, job, configuration.get(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE)));
    }

    private static void check(Snapshot snapshot, JobGraph job, boolean mayDropState) {
        Map<OperatorID, JobVertex> vertices = new HashMap<>();
        for (JobVertex vertex : job.getVertices()) {
            vertex.getOperatorIDs().forEach(operator -> vertices.put(operator.getGeneratedOperatorID(), vertex));
        }
        for (OperatorState stored : snapshot.operators()) {
            JobVertex vertex = vertices.get(stored.getOperatorID());
            if (vertex != null) {
                requireSameKeyGroups(stored, vertex);
            } else if (hasState(stored) && !mayDropState) {
                throw new UsageException("The snapshot has state of " + name(stored) + ", which this job lacks.\n"
                        + RestoreGuard.ADVICE);
            }
        }
        // From high availability, Flink also refuses an operator that is gone and had no state.
        for (OperatorState stored : snapshot.operators()) {
            if (snapshot.recovered() && !vertices.containsKey(stored.getOperatorID())) {
                throw new UsageException("This job lacks " + name(stored) + ", and a last-state upgrade cannot remove"
                        + " one. Restart the job as it is: a restore from the checkpoint's path can.");
            }
        }
    }

    private static void requireSameKeyGroups(OperatorState stored, JobVertex vertex) {
        if (stored.getMaxParallelism() != vertex.getMaxParallelism()) {
            throw new UsageException(RestoreGuard.changed(
                            PipelineOptions.MAX_PARALLELISM.key(),
                            stored.getMaxParallelism(),
                            vertex.getMaxParallelism())
                    + "\n" + RestoreGuard.ADVICE);
        }
    }

    private static boolean hasState(OperatorState stored) {
        return stored.getCoordinatorState() != null
                || stored.getStates().stream().anyMatch(OperatorSubtaskState::hasState);
    }

    private static String name(OperatorState stored) {
        return "the operator '"
                + stored.getOperatorUid().orElse(stored.getOperatorID().toHexString()) + "'";
    }
}
