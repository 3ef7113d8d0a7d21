package dev.sash.cli.cluster;

import dev.sash.core.spec.UsageException;
import dev.sash.flink.snapshots.ListedSnapshot;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClientTimeoutException;
import io.fabric8.kubernetes.client.dsl.PodResource;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.jspecify.annotations.Nullable;

/** Reads a job's volume or bucket, each time through a {@link ListerPod} that it then deletes. */
record SnapshotStorage(Cluster cluster, Manifest job, Duration timeout) {
    private static final Set<String> CANNOT_START =
            Set.of("ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName", "CreateContainerConfigError");

    /** Newest first. */
    List<ListedSnapshot> all() {
        Map<String, String> settings = job.settings();
        settings.remove(StateRecoveryOptions.SAVEPOINT_PATH.key());
        return list(settings);
    }

    Optional<ListedSnapshot> at(String path) {
        Map<String, String> settings = job.settings();
        settings.put(StateRecoveryOptions.SAVEPOINT_PATH.key(), path);
        return list(settings).stream().findFirst();
    }

    private List<ListedSnapshot> list(Map<String, String> settings) {
        String log = cluster.attempt("run a pod that lists the snapshots", () -> {
            Pod created = cluster.client().resource(ListerPod.of(job, settings)).create();
            PodResource pod = cluster.client().pods().resource(created);
            try {
                return logAtEnd(pod);
            } finally {
                pod.delete();
            }
        });
        return log.lines().flatMap(line -> ListedSnapshot.parse(line).stream()).toList();
    }

    private String logAtEnd(PodResource pod) {
        ContainerState state;
        try {
            state = stateOf(pod.waitUntilCondition(
                    now -> now == null || hasEnded(stateOf(now)), timeout.toMillis(), TimeUnit.MILLISECONDS));
        } catch (KubernetesClientTimeoutException e) {
            throw cannotList("its pod did not end in time. See 'kubectl -n " + job.namespace() + " events'");
        }
        ContainerStateTerminated end = state.getTerminated();
        if (end == null) {
            throw cannotList(
                    state.getWaiting() == null
                            ? "its pod was deleted"
                            : state.getWaiting().getMessage());
        }
        String log = pod.getLog();
        if (end.getExitCode() != 0) {
            throw cannotList(log.isBlank() ? end.getReason() : Causes.ofStackTrace(log));
        }
        return log;
    }

    private static boolean hasEnded(ContainerState state) {
        return state.getTerminated() != null
                || (state.getWaiting() != null
                        && CANNOT_START.contains(
                                String.valueOf(state.getWaiting().getReason())));
    }

    private static ContainerState stateOf(@Nullable Pod pod) {
        return Optional.ofNullable(pod).map(Pod::getStatus).stream()
                .flatMap(status -> status.getContainerStatuses().stream())
                .filter(container -> container.getName().equals(Manifest.MAIN_CONTAINER))
                .map(ContainerStatus::getState)
                .findFirst()
                .orElseGet(ContainerState::new);
    }

    private UsageException cannotList(String why) {
        return new UsageException("Cannot list the snapshots of " + job.name() + ": " + why);
    }
}
