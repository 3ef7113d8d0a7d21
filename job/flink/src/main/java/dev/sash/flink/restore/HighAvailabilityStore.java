package dev.sash.flink.restore;

import java.util.Optional;
import java.util.concurrent.Executor;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptionsInternal;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.core.execution.RecoveryClaimMode;
import org.apache.flink.runtime.checkpoint.CompletedCheckpoint;
import org.apache.flink.runtime.highavailability.HighAvailabilityServices;
import org.apache.flink.runtime.highavailability.HighAvailabilityServicesUtils;
import org.apache.flink.runtime.jobmanager.HighAvailabilityMode;
import org.apache.flink.runtime.state.SharedStateRegistryImpl;
import org.apache.flink.util.function.BiFunctionWithException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a job's checkpoints from the cluster's high availability services. It takes no part in their elections. */
public final class HighAvailabilityStore {
    private static final Logger LOG = LoggerFactory.getLogger(HighAvailabilityStore.class);
    private static final Executor DIRECT = Runnable::run;

    private HighAvailabilityStore() {}

    static Optional<CompletedCheckpoint> latestCheckpoint(ReadableConfig settings) {
        // The store is given no shared state to own, and is never shut down, so it deletes nothing.
        return withServices(
                settings,
                (services, job) -> Optional.ofNullable(services.getCheckpointRecoveryFactory()
                        .createRecoveredCompletedCheckpointStore(
                                job,
                                1,
                                (executor, checkpoints, mode) -> new SharedStateRegistryImpl(executor),
                                DIRECT,
                                RecoveryClaimMode.NO_CLAIM)
                        .getLatestCheckpoint()));
    }

    /**
     * For a job that has no checkpoint and will not start. On Kubernetes, reading has made its ConfigMap, and the
     * operator would take that for state to resume from, in place of the upgrade's savepoint.
     */
    public static void removeEmptyEntry(ReadableConfig settings) {
        withServices(settings, (services, job) -> {
            services.globalCleanupAsync(job, DIRECT).join();
            return Optional.empty();
        });
    }

    /** Only a job with a fixed id, as every application under high availability has, is known before it starts. */
    @SuppressWarnings("try") // Flink declares close() to throw Exception.
    private static <T> Optional<T> withServices(
            ReadableConfig settings,
            BiFunctionWithException<HighAvailabilityServices, JobID, Optional<T>, Exception> action) {
        Configuration configuration = Configuration.fromMap(settings.toMap());
        Optional<String> job = configuration.getOptional(PipelineOptionsInternal.PIPELINE_FIXED_JOB_ID);
        if (job.isEmpty() || !HighAvailabilityMode.isHighAvailabilityModeActivated(configuration)) {
            return Optional.empty();
        }
        try (HighAvailabilityServices services = HighAvailabilityServicesUtils.createAvailableOrEmbeddedServices(
                configuration, DIRECT, error -> LOG.warn("High availability services failed", error))) {
            return action.apply(services, JobID.fromHexString(job.get()));
        } catch (Exception e) {
            throw new IllegalStateException("Cannot read the job's checkpoints from high availability: " + e, e);
        }
    }
}
