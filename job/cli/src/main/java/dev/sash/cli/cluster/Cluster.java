package dev.sash.cli.cluster;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sash.core.spec.UsageException;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.kubernetes.operator.api.FlinkDeployment;
import org.jspecify.annotations.Nullable;

/** A connection to a Kubernetes API server, and the FlinkDeployments there. */
public final class Cluster implements AutoCloseable {
    static final ObjectMapper JSON = new ObjectMapper();

    private static final int RETRIES = 2;

    private final KubernetesClient client;
    private final String namespace;

    /** With no kubeconfig or context, it takes the one that kubectl would. */
    Cluster(@Nullable Path kubeconfig, @Nullable String context, @Nullable String namespace) {
        Config config = configuration(kubeconfig, context);
        // The client would fall back to another context, and so to another cluster.
        if (context != null
                && (config.getCurrentContext() == null
                        || !context.equals(config.getCurrentContext().getName()))) {
            throw new UsageException("The kubeconfig has no context called " + context);
        }
        if (kubeconfig != null && config.getCurrentContext() == null) {
            throw new UsageException(kubeconfig + " has no current context. Name one with --context");
        }
        config.setRequestRetryBackoffLimit(RETRIES);
        client = new KubernetesClientBuilder().withConfig(config).build();
        this.namespace = namespace != null ? namespace : Objects.requireNonNullElse(client.getNamespace(), "default");
    }

    /** The one that was named, or else the context's. */
    public String namespace() {
        return namespace;
    }

    public Optional<DeployedJob> find(String namespace, String name) {
        GenericKubernetesResource found = attempt(
                "read the FlinkDeployment " + namespace + "/" + name,
                () -> deployment(namespace, name).get());
        return Optional.ofNullable(found)
                .map(object -> new DeployedJob(
                        new Manifest("the cluster's " + namespace + "/" + name, JSON.valueToTree(object))));
    }

    DeployedJob job(String name) {
        return find(namespace, name)
                .orElseThrow(() ->
                        new UsageException("There is no FlinkDeployment " + name + " in the namespace " + namespace));
    }

    /** Sets fields of {@code spec.job}, and removes those that are null. */
    void patchJob(String name, ObjectNode fields) {
        ObjectNode patch = JSON.createObjectNode();
        patch.putObject("spec").set("job", fields);
        attempt(
                "change the FlinkDeployment " + namespace + "/" + name,
                () -> deployment(namespace, name).patch(PatchContext.of(PatchType.JSON_MERGE), patch.toString()));
    }

    KubernetesClient client() {
        return client;
    }

    /** Makes requests to the API server, and puts its refusal into words. */
    <T> T attempt(String what, Supplier<T> requests) {
        try {
            return requests.get();
        } catch (KubernetesClientException e) {
            throw new UsageException("Cannot " + what + " at " + client.getMasterUrl() + ": " + reason(e), e);
        }
    }

    private Resource<GenericKubernetesResource> deployment(String namespace, String name) {
        return client.genericKubernetesResources(ResourceDefinitionContext.fromResourceType(FlinkDeployment.class))
                .inNamespace(namespace)
                .withName(name);
    }

    @Override
    public void close() {
        client.close();
    }

    private static Config configuration(@Nullable Path kubeconfig, @Nullable String context) {
        if (kubeconfig != null && !Files.isReadable(kubeconfig)) {
            throw new UsageException("Cannot read the kubeconfig " + kubeconfig);
        }
        try {
            if (kubeconfig == null) {
                return Config.autoConfigure(context);
            }
            Config config = Config.empty();
            KubeConfigUtils.merge(config, context, KubeConfigUtils.parseConfig(kubeconfig.toFile()));
            return config;
        } catch (RuntimeException e) {
            // The parser's message would quote the file, which holds credentials.
            throw new UsageException(Objects.toString(kubeconfig, "The kubeconfig") + " is not a valid kubeconfig", e);
        }
    }

    private static String reason(KubernetesClientException e) {
        return e.getStatus() != null ? e.getStatus().getMessage() : ExceptionUtils.getRootCauseMessage(e);
    }
}
