package dev.sash.cli.cluster;

import dev.sash.flink.snapshots.ListedSnapshot;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code sash snapshots}. */
@Command(
        name = "snapshots",
        description = "Lists the checkpoints and savepoints on a deployed job's volume or in its bucket, newest first.",
        sortOptions = false)
public final class SnapshotsCommand implements Runnable {
    @Mixin
    private JobOptions options = new JobOptions();

    @Spec
    private @Nullable CommandSpec command;

    @Override
    public void run() {
        CommandLine console = Objects.requireNonNull(command).commandLine();
        try (Cluster cluster = options.cluster.connect()) {
            Manifest job = cluster.job(options.name).manifest();
            List<ListedSnapshot> snapshots = new SnapshotStorage(cluster, job, options.timeout).all();
            if (snapshots.isEmpty()) {
                console.getErr().println(options.name + ": there is no snapshot in its folders");
            }
            snapshots.forEach(snapshot -> console.getOut().println(describe(snapshot)));
        }
    }

    static String describe(ListedSnapshot snapshot) {
        String kind = snapshot.kind().name().toLowerCase(Locale.ROOT).replace('_', '-');
        return "%s  %-14s  %s".formatted(snapshot.time().truncatedTo(ChronoUnit.SECONDS), kind, snapshot.path());
    }
}
