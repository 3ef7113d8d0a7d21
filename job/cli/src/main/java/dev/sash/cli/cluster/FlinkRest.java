package dev.sash.cli.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sash.core.spec.UsageException;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.LocalPortForward;
import io.fabric8.kubernetes.client.http.WebSocketHandshakeException;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.NetUtils;

/** Asks a job's JobManager, through a port-forward, which a NetworkPolicy does not block. */
record FlinkRest(Cluster cluster) implements Rollout.JobManager {
    private static final int TIMEOUT_MILLIS = 15_000;

    @Override
    public JsonNode get(DeployedJob job, String path) throws IOException {
        int port = Configuration.fromMap(job.manifest().settings()).get(RestOptions.PORT);
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (LocalPortForward forward =
                cluster.client().pods().resource(pod(job)).portForward(port, loopback, 0)) {
            URLConnection connection = URI.create(
                            "http://" + NetUtils.ipAddressAndPortToUrlString(loopback, forward.getLocalPort())
                                    + "/jobs/" + job.jobId() + path)
                    .toURL()
                    .openConnection(Proxy.NO_PROXY);
            connection.setReadTimeout(TIMEOUT_MILLIS);
            try (InputStream in = connection.getInputStream()) {
                return Cluster.JSON.readTree(in);
            } catch (IOException e) {
                forward.getServerThrowables().forEach(FlinkRest::throwIfForbidden);
                throw e;
            }
        }
    }

    /** A standby passes requests on to the leader, so any will do. */
    private Pod pod(DeployedJob job) throws IOException {
        List<Pod> pods = cluster.attempt(
                "list the pods of " + job.name(),
                () -> cluster.client()
                        .pods()
                        .inNamespace(cluster.namespace())
                        .withLabels(Map.of("app", job.name(), "component", "jobmanager"))
                        .list()
                        .getItems());
        return pods.stream()
                .filter(pod -> Readiness.isPodReady(pod) && !pod.isMarkedForDeletion())
                .findFirst()
                .orElseThrow(() -> new IOException("no JobManager pod is ready"));
    }

    private static void throwIfForbidden(Throwable failure) {
        if (ExceptionUtils.findThrowable(failure, WebSocketHandshakeException.class)
                .filter(refusal -> refusal.getResponse().code() == HttpURLConnection.HTTP_FORBIDDEN)
                .isPresent()) {
            throw new UsageException("Cannot reach the JobManager: this user may not use pods/portforward", failure);
        }
    }
}
