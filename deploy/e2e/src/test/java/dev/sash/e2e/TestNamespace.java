package dev.sash.e2e;

import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A new namespace with a Kafka broker, for one test class, in the cluster that {@code -Dsash.kubeconfig} names. */
final class TestNamespace implements BeforeAllCallback, AfterEachCallback, AfterAllCallback {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private Path kubeconfig;
    private KubernetesClient client;
    private String name;
    private KafkaPod kafka;

    static ConditionFactory await(String what) {
        System.out.println(LocalTime.now(ZoneOffset.UTC) + " waiting for " + what);
        return Awaitility.await(what)
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofSeconds(1))
                .atMost(PATIENCE)
                .ignoreExceptions();
    }

    @Override
    public void beforeAll(ExtensionContext context) throws IOException {
        String named = Objects.requireNonNull(
                System.getProperty("sash.kubeconfig"), "Name the test cluster with -Dsash.kubeconfig=FILE");
        kubeconfig = Project.ROOT.resolve(named);
        Config config = Config.fromKubeconfig(kubeconfig.toFile());
        Objects.requireNonNull(config.getCurrentContext(), named + " has no current context");
        client = new KubernetesClientBuilder().withConfig(config).build();
        Namespace namespace = new NamespaceBuilder()
                .withNewMetadata()
                .withGenerateName("sash-test-")
                .addToLabels("pod-security.kubernetes.io/enforce", "restricted")
                .endMetadata()
                .build();
        name = client.resource(namespace).create().getMetadata().getName();
        kafka = new KafkaPod(this);
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        if (context.getExecutionException().isEmpty()) {
            return;
        }
        Path folder = Files.createDirectories(Path.of("target", "cluster-logs", name));
        Files.writeString(
                folder.resolve("objects.yaml"),
                kubectl("get", "flinkdeployments,pods,events", "-o", "yaml").out());
        for (Pod pod : client.pods().inNamespace(name).list().getItems()) {
            String podName = pod.getMetadata().getName();
            Files.writeString(
                    folder.resolve(podName + ".log"), kubectl("logs", podName).out());
        }
        System.err.println("The pods' logs are in " + folder.toAbsolutePath());
    }

    @Override
    public void afterAll(ExtensionContext context) {
        if (name != null) {
            // Jobs go first, since their last savepoints need the broker.
            kubectl("delete", "flinkdeployments", "--all", "--timeout=2m");
            if (kafka != null) {
                kafka.close();
            }
            client.namespaces().withName(name).delete();
            client.close();
        }
    }

    String name() {
        return name;
    }

    Path kubeconfig() {
        return kubeconfig;
    }

    KubernetesClient client() {
        return client;
    }

    KafkaPod kafka() {
        return kafka;
    }

    Programs.Outcome kubectl(Object... arguments) {
        return Programs.run("kubectl", "--kubeconfig", kubeconfig, "-n", name, List.of(arguments));
    }

    Programs.Outcome sash(String command, Object... arguments) {
        System.out.println(LocalTime.now(ZoneOffset.UTC) + " waiting for sash " + command);
        Programs.Outcome outcome =
                Programs.sash(command, "--kubeconfig", kubeconfig, "-n", name, "--timeout=5min", List.of(arguments));
        System.out.print(outcome.err() + outcome.out());
        return outcome;
    }

    /** Whether the operator can redeploy from a savepoint, and so is new enough for last-state upgrades too. */
    boolean hasRecentOperator() {
        return kubectl("get", "crd/flinkdeployments.flink.apache.org", "-o", "json")
                .ok()
                .contains("savepointRedeployNonce");
    }

    Programs.Outcome helm(Object... arguments) {
        return Programs.run("helm", "--kubeconfig", kubeconfig, "-n", name, List.of(arguments));
    }
}
