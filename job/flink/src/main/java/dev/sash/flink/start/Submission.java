package dev.sash.flink.start;

import dev.sash.core.spec.UsageException;
import dev.sash.flink.restore.GraphGuard;
import dev.sash.flink.restore.HighAvailabilityStore;
import dev.sash.flink.restore.Snapshot;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Submits the job to a cluster. What Flink would refuse while it sets a job up is refused here first: Flink would
 * forget the job's checkpoints and end the JobManager, which loses the cause.
 */
public final class Submission {
    private static final Logger LOG = LoggerFactory.getLogger(Submission.class);

    private Submission() {}

    /** Runs the assembly, which adds the job to the environment or throws why it cannot start, and submits. */
    public static void execute(StreamExecutionEnvironment env, Runnable assembly) throws Exception {
        StreamGraph graph;
        try {
            assembly.run();
            graph = checkedGraph(env);
        } catch (RuntimeException failure) {
            graph = failingJob(env.getConfiguration(), failure);
        }
        env.execute(graph);
    }

    private static StreamGraph checkedGraph(StreamExecutionEnvironment env) {
        StreamGraph graph = env.getStreamGraph();
        ParallelismOverrides.apply(env.getConfiguration(), graph);
        JobGraph job = graph.getJobGraph();
        for (JobVertex vertex : job.getVertices()) {
            if (vertex.getParallelism() > vertex.getMaxParallelism()) {
                throw new UsageException("A parallelism of " + vertex.getParallelism() + " is more than "
                        + PipelineOptions.MAX_PARALLELISM.key() + ", which is " + vertex.getMaxParallelism() + ".");
            }
        }
        GraphGuard.check(env.getConfiguration(), job);
        forgetChains(graph);
        return graph;
    }

    /**
     * Building a job graph leaves the operators in a cache that is serialized with the stream graph. A new leader
     * reads that graph without the job's classes, and could then never recover it.
     */
    private static void forgetChains(StreamGraph graph) {
        try {
            Field cache = StreamGraph.class.getDeclaredField("nodeToHeadOperatorCache");
            cache.setAccessible(true);
            ((Map<?, ?>) cache.get(graph)).clear();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("StreamGraph differs from that of Flink 2.2", e);
        }
    }

    /** Flink ignores this job if a new leader has recovered the real one, which then goes on. */
    private static StreamGraph failingJob(ReadableConfig settings, RuntimeException failure) {
        // An interrupt means that this JobManager has stopped leading.
        if (Thread.currentThread().isInterrupted()) {
            throw failure;
        }
        Optional<Snapshot> checkpoint = Snapshot.inHighAvailability(settings);
        if (checkpoint.isEmpty()) {
            HighAvailabilityStore.removeEmptyEntry(settings);
            throw failure;
        }
        LOG.error("The job cannot start. Its state is in {}", checkpoint.get().path(), failure);
        String cause = failure instanceof UsageException ? failure.getMessage() : failure.toString();
        return FailingJob.restoring(
                checkpoint.get(),
                cause + "\nThe job's state is in " + checkpoint.get().path());
    }
}
