package dev.sash.api.shuffle;

import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Whether a job's parallelism can change after its graph is built. */
public final class Rescaling {
    private Rescaling() {}

    /** Only then may a step that routes records be left out, so that the whole job is one chain. */
    public static boolean staysAtOneSubtask(StreamExecutionEnvironment env) {
        ReadableConfig settings = env.getConfiguration();
        return env.getParallelism() == 1
                && settings.get(JobManagerOptions.SCHEDULER) == JobManagerOptions.SchedulerType.Default
                && settings.getOptional(JobManagerOptions.SCHEDULER_MODE).isEmpty()
                && settings.get(PipelineOptions.PARALLELISM_OVERRIDES).isEmpty();
    }
}
