package dev.sash.flink.local;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.runtime.metrics.MetricRegistryConfiguration;
import org.apache.flink.runtime.metrics.MetricRegistryImpl;
import org.apache.flink.runtime.metrics.ReporterSetup;
import org.apache.flink.runtime.metrics.ReporterSetupBuilder;
import org.apache.flink.runtime.metrics.filter.DefaultReporterFilters;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.rpc.RpcUtils;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** A Flink cluster in this process. It listens on loopback only, on ports that are free. */
@SuppressWarnings("try") // Flink declares close() to throw Exception.
public final class LocalFlink extends MiniCluster {
    private static final String LOOPBACK = "127.0.0.1";

    private final MetricsRouter metrics = new MetricsRouter();

    /** The cluster is not yet started. */
    public LocalFlink(Configuration settings, int slots) {
        super(new MiniClusterConfiguration.Builder()
                .setConfiguration(withDefaults(settings))
                .setNumSlotsPerTaskManager(slots)
                .build());
    }

    private static Configuration withDefaults(Configuration settings) {
        Configuration all = new Configuration()
                .set(RestOptions.ADDRESS, LOOPBACK)
                .set(RestOptions.BIND_ADDRESS, LOOPBACK)
                .set(JobManagerOptions.ADDRESS, LOOPBACK)
                .set(JobManagerOptions.BIND_HOST, LOOPBACK)
                .set(TaskManagerOptions.HOST, LOOPBACK)
                .set(TaskManagerOptions.BIND_HOST, LOOPBACK)
                .set(WebOptions.SUBMIT_ENABLE, false);
        if (!settings.contains(RestOptions.PORT)) {
            all.set(RestOptions.BIND_PORT, "0");
        }
        all.addAll(settings);
        return all;
    }

    public LocalJob submit(StreamGraph graph) {
        JobID id = new JobID();
        graph.setJobId(id);
        JobMetrics watched = metrics.watch(id);
        submitJob(graph).join();
        return new LocalJob(
                this, id, watched, requestJobResult(id).whenComplete((result, error) -> metrics.forget(id)));
    }

    CompletableFuture<Long> failedCheckpoints(JobID job) {
        return getDispatcherGatewayFuture()
                .thenCompose(dispatcher -> dispatcher.requestCheckpointStats(job, RpcUtils.INF_TIMEOUT))
                .thenApply(stats -> stats.getCounts().getNumberOfFailedCheckpoints());
    }

    @Override
    protected MetricRegistryImpl createMetricRegistry(Configuration config, long maximumMessageSize) {
        ReporterSetup own = ReporterSetupBuilder.METRIC_SETUP_BUILDER.forReporter("summary", metrics);
        List<ReporterSetup> reporters = new ArrayList<>(ReporterSetupBuilder.METRIC_SETUP_BUILDER.fromConfiguration(
                config, DefaultReporterFilters::metricsFromConfiguration, null));
        reporters.add(own);
        return new MetricRegistryImpl(
                MetricRegistryConfiguration.fromConfiguration(config, maximumMessageSize), reporters);
    }
}
