package dev.sash.cli.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sash.core.spec.UsageException;
import dev.sash.flink.snapshots.ListedSnapshot;
import dev.sash.flink.snapshots.ListedSnapshot.Kind;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * {@code sash restore}. The request goes to the live object alone. No manifest or Helm revision holds it, so no
 * rollback or later apply can make it again.
 */
@Command(
        name = "restore",
        description = "Starts a deployed job from a snapshot, once, and waits as 'sash wait' does.",
        sortOptions = false)
public final class RestoreCommand implements Callable<Integer> {
    @Mixin
    private JobOptions options = new JobOptions();

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "SNAPSHOT",
            description = "A path that 'sash snapshots' lists; the rows since then are written again. Default, for a"
                    + " job that is not running: the newest that has committed its rows, which repeats none.")
    private @Nullable String path;

    @Spec
    private @Nullable CommandSpec command;

    @Override
    public Integer call() throws InterruptedException {
        CommandLine console = Objects.requireNonNull(command).commandLine();
        try (Cluster cluster = options.cluster.connect()) {
            DeployedJob job = cluster.job(options.name);
            var storage = new SnapshotStorage(cluster, job.manifest(), options.timeout);
            ListedSnapshot snapshot = path == null ? newest(cluster, job, storage) : named(path, job, storage);
            if (snapshot.kind() == Kind.UNREADABLE) {
                throw new UsageException("Cannot read the _metadata file of " + snapshot.path()
                        + ". Name another snapshot, which 'sash snapshots " + options.name + "' lists");
            }
            console.getErr().println(options.name + ": restoring " + SnapshotsCommand.describe(snapshot));
            cluster.patchJob(options.name, request(snapshot.path(), System.currentTimeMillis()));
            int status = WaitCommand.await(cluster, options, console);
            // Once the operator has acted, a copy of the object must not hold the request either.
            DeployedJob after = cluster.job(options.name);
            if (after.isObserved() && after.reconciliation().equals("DEPLOYED")) {
                cluster.patchJob(options.name, request(null, null));
            }
            return status;
        }
    }

    private ListedSnapshot newest(Cluster cluster, DeployedJob job, SnapshotStorage storage) {
        requireStopped(job);
        ListedSnapshot newest = storage.all().stream()
                .filter(snapshot -> snapshot.kind() != Kind.SAVEPOINT)
                .findFirst()
                .orElseThrow(() -> new UsageException(options.name
                        + " has no checkpoint, and no savepoint that it stopped at. Name the snapshot to start from"));
        // The job may have recovered while its folders were listed.
        requireStopped(cluster.job(options.name));
        return newest;
    }

    private static void requireStopped(DeployedJob job) {
        if (!job.isStopped()) {
            throw new UsageException(job.name() + " is running or starting. To send it back, name a snapshot that"
                    + " 'sash snapshots " + job.name() + "' lists");
        }
    }

    private static ListedSnapshot named(String path, DeployedJob job, SnapshotStorage storage) {
        ListedSnapshot snapshot = storage.at(path)
                .orElseThrow(() -> new UsageException("There is no checkpoint or savepoint at " + path));
        if (!job.isStopped() && snapshot.path().contains("/" + job.jobId() + "/chk-")) {
            throw new UsageException(path + " is a checkpoint of the running job, which removes it at its next one."
                    + " Name a savepoint");
        }
        return snapshot;
    }

    private static ObjectNode request(@Nullable String path, @Nullable Long nonce) {
        return Cluster.JSON.createObjectNode().put("initialSavepointPath", path).put("savepointRedeployNonce", nonce);
    }
}
