package dev.sash.flink.testing;

import dev.sash.flink.SashJob;
import org.apache.flink.client.deployment.application.ApplicationDispatcherLeaderProcessFactoryFactory;
import org.apache.flink.client.deployment.application.executors.EmbeddedExecutor;
import org.apache.flink.client.program.PackagedProgram;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.dispatcher.SessionDispatcherFactory;
import org.apache.flink.runtime.dispatcher.runner.DefaultDispatcherRunnerFactory;
import org.apache.flink.runtime.entrypoint.component.DefaultDispatcherResourceManagerComponentFactory;
import org.apache.flink.runtime.entrypoint.component.DispatcherResourceManagerComponentFactory;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.resourcemanager.StandaloneResourceManagerFactory;
import org.apache.flink.runtime.rest.ApplicationRestEndpointFactory;

/** A cluster on loopback in application mode: its JobManager runs {@link SashJob#main} when it becomes the leader. */
@SuppressWarnings("try") // Flink declares close() to throw Exception.
final class ApplicationCluster extends MiniCluster {
    static final String LOOPBACK = "127.0.0.1";

    private static final int SLOTS = 4;

    private final PackagedProgram program;

    ApplicationCluster(Configuration settings, String... args) throws Exception {
        super(new MiniClusterConfiguration.Builder()
                .setConfiguration(new Configuration(settings)
                        .set(DeploymentOptions.TARGET, EmbeddedExecutor.NAME)
                        .set(RestOptions.ADDRESS, LOOPBACK)
                        .set(RestOptions.BIND_ADDRESS, LOOPBACK)
                        .set(RestOptions.BIND_PORT, "0")
                        .set(JobManagerOptions.ADDRESS, LOOPBACK)
                        .set(JobManagerOptions.BIND_HOST, LOOPBACK)
                        .set(TaskManagerOptions.HOST, LOOPBACK)
                        .set(TaskManagerOptions.BIND_HOST, LOOPBACK))
                .setNumSlotsPerTaskManager(SLOTS)
                .build());
        program = PackagedProgram.newBuilder()
                .setEntryPointClassName(SashJob.class.getName())
                .setArguments(args)
                .build();
    }

    @Override
    protected DispatcherResourceManagerComponentFactory createDispatcherResourceManagerComponentFactory() {
        return new DefaultDispatcherResourceManagerComponentFactory(
                new DefaultDispatcherRunnerFactory(ApplicationDispatcherLeaderProcessFactoryFactory.create(
                        getConfiguration(), SessionDispatcherFactory.INSTANCE, program)),
                StandaloneResourceManagerFactory.getInstance(),
                ApplicationRestEndpointFactory.INSTANCE);
    }
}
