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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a job's checkpoints from the cluster's high availability services. It takes no part in their elections. */
final class HighAvailabilityStore {
    private static final Logger LOG = LoggerFactory.getLogger(HighAvailabilityStore.class);

    private HighAvailabilityStore() {}

    /** Only a job with a fixed id, as every application under high availability has, can have one before it starts. */
    @SuppressWarnings("try") // Flink declares close() to throw Exception.
    static Optional<CompletedCheckpoint> latestCheckpoint(ReadableConfig settings) {
        Configuration configuration = Configuration.fromMap(settings.toMap());
        Optional<String> job = configuration.getOptional(PipelineOptionsInternal.PIPELINE_FIXED_JOB_ID);
        if (job.isEmpty() || !HighAvailabilityMode.isHighAvailabilityModeActivated(configuration)) {
            return Optional.empty();
        }
        Executor direct = Runnable::run;
        try (HighAvailabilityServices services = HighAvailabilityServicesUtils.createAvailableOrEmbeddedServices(
                configuration, direct, error -> LOG.warn("High availability services failed", error))) {
            // The store is given no shared state to own, and is never shut down, so it deletes nothing.
            return Optional.ofNullable(services.getCheckpointRecoveryFactory()
                    .createRecoveredCompletedCheckpointStore(
                            JobID.fromHexString(job.get()),
                            1,
                            (executor, checkpoints, mode) -> new SharedStateRegistryImpl(executor),
                            direct,
                            RecoveryClaimMode.NO_CLAIM)
                    .getLatestCheckpoint());
        } catch (Exception e) {
            throw new IllegalStateException("Cannot read the job's checkpoints from high availability: " + e, e);
        }
    }
}
