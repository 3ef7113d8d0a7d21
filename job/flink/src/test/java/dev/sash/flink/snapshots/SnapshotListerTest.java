package dev.sash.flink.snapshots;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sash.flink.snapshots.ListedSnapshot.Kind;
import dev.sash.flink.testing.Jobs;
import dev.sash.flink.testing.Jobs.Running;
import dev.sash.io.testing.Broker;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class SnapshotListerTest {
    @Test
    void listsTheSnapshotsOfEveryRunNewestFirst(@TempDir Path folder) throws IOException {
        Broker broker = Broker.shared();
        String[] job = ("--pipeline rolling --window 1min --kafka.servers " + broker.servers() + " --events kafka:"
                        + broker.topic("events", 1))
                .split(" ");
        String savepoints = folder.resolve("savepoints").toUri().toString();
        Configuration settings = new Configuration()
                .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ofHours(1))
                .set(
                        CheckpointingOptions.CHECKPOINTS_DIRECTORY,
                        folder.resolve("checkpoints").toUri().toString())
                .set(CheckpointingOptions.SAVEPOINT_DIRECTORY, savepoints);
        assertThat(SnapshotLister.list(settings)).isEmpty();
        String stop;
        try (Running first = Jobs.start(settings, job)) {
            first.checkpoint();
            stop = Jobs.cluster()
                    .stopWithSavepoint(first.job().id(), savepoints, false, SavepointFormatType.CANONICAL)
                    .join();
            first.awaitEnd();
        }
        String checkpoint;
        String periodic;
        try (Running second = Jobs.start(settings.clone().set(StateRecoveryOptions.SAVEPOINT_PATH, stop), job)) {
            checkpoint = second.checkpoint();
            periodic = Jobs.cluster()
                    .triggerSavepoint(second.job().id(), savepoints, false, SavepointFormatType.CANONICAL)
                    .join();
        }
        Files.createDirectories(folder.resolve("savepoints/savepoint-unfinished"));
        // As on S3, where two snapshots can have the same second.
        FileTime same = Files.getLastModifiedTime(metadata(checkpoint));
        Files.setLastModifiedTime(metadata(stop), same);

        List<ListedSnapshot> found = SnapshotLister.list(settings);

        assertThat(found)
                .extracting(ListedSnapshot::kind, ListedSnapshot::path)
                .containsExactly(
                        tuple(Kind.SAVEPOINT, periodic),
                        tuple(Kind.CHECKPOINT, checkpoint),
                        tuple(Kind.STOP_SAVEPOINT, stop));
        assertThat(found)
                .allMatch(each ->
                        ListedSnapshot.parse(each.toLine()).orElseThrow().equals(each));
        assertThat(named(stop + "/_metadata")).containsExactly(found.get(2));
        assertThat(named(stop + "0")).isEmpty();
        Files.write(metadata(checkpoint), new byte[3]);
        assertThat(named(checkpoint)).extracting(ListedSnapshot::kind).containsExactly(Kind.UNREADABLE);
    }

    private static List<ListedSnapshot> named(String path) throws IOException {
        return SnapshotLister.list(new Configuration().set(StateRecoveryOptions.SAVEPOINT_PATH, path));
    }

    private static Path metadata(String snapshot) {
        return Path.of(URI.create(snapshot)).resolve("_metadata");
    }
}
