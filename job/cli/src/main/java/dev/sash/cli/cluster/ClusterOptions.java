package dev.sash.cli.cluster;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose a cluster and a namespace, as kubectl's do. */
public final class ClusterOptions {
    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "The job's namespace. Default: the context's.")
    private @Nullable String namespace;

    @Option(names = "--context", paramLabel = "NAME", description = "The cluster. Default: the current context.")
    private @Nullable String context;

    @Option(names = "--kubeconfig", paramLabel = "FILE", description = "Default: as for kubectl.")
    private @Nullable Path kubeconfig;

    public boolean anyGiven() {
        return kubeconfig != null || context != null || namespace != null;
    }

    public Cluster connect() {
        return new Cluster(kubeconfig, context, namespace);
    }
}
