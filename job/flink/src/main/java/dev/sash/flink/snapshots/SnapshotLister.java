package dev.sash.flink.snapshots;

import static org.apache.flink.configuration.CheckpointingOptions.CHECKPOINTS_DIRECTORY;
import static org.apache.flink.configuration.CheckpointingOptions.SAVEPOINT_DIRECTORY;
import static org.apache.flink.runtime.state.filesystem.AbstractFsCheckpointStorageAccess.METADATA_FILE_NAME;

import dev.sash.flink.snapshots.ListedSnapshot.Kind;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.StringReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.plugin.PluginUtils;
import org.apache.flink.runtime.checkpoint.CheckpointProperties;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.apache.flink.runtime.checkpoint.metadata.CheckpointMetadata;

/** Lists a job's snapshots. It runs in a pod of the job's image, which has its volumes, plugins and credentials. */
public final class SnapshotLister {
    /** The environment variable that holds the job's Flink settings, as Java properties. */
    public static final String SETTINGS = "SASH_FLINK_SETTINGS";

    private static final Pattern SNAPSHOT = Pattern.compile("chk-\\d+|savepoint-.+");
    private static final Pattern JOB_ID = Pattern.compile("\\p{XDigit}{32}");

    private final List<Found> found = new ArrayList<>();

    private record Found(ListedSnapshot snapshot, long checkpointId) {}

    private SnapshotLister() {}

    public static void main(String... args) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(Objects.requireNonNull(System.getenv(SETTINGS), SETTINGS)));
        Configuration settings = ConfigurationUtils.createConfiguration(properties);
        FileSystem.initialize(settings, PluginUtils.createPluginManagerFromRootFolder(settings));
        list(settings).forEach(snapshot -> System.out.println(snapshot.toLine()));
        // A file system may leave threads that would keep the JVM alive.
        System.exit(0);
    }

    /** The snapshot that the settings restore, if they name one; otherwise all in the job's folders, newest first. */
    static List<ListedSnapshot> list(Configuration settings) throws IOException {
        SnapshotLister lister = new SnapshotLister();
        Optional<String> named = settings.getOptional(StateRecoveryOptions.SAVEPOINT_PATH);
        if (named.isPresent()) {
            Path path = new Path(named.get());
            lister.add(path.getName().equals(METADATA_FILE_NAME) ? path.getParent() : path);
        } else {
            for (String folder : Stream.of(CHECKPOINTS_DIRECTORY, SAVEPOINT_DIRECTORY)
                    .flatMap(option -> settings.getOptional(option).stream())
                    .distinct()
                    .toList()) {
                lister.search(new Path(folder));
            }
        }
        // Ids alone would not do, since they start again at a restore. Times alone would not: S3 gives whole seconds.
        return lister.found.stream()
                .sorted(Comparator.comparing((Found each) -> each.snapshot.time())
                        .thenComparingLong(Found::checkpointId)
                        .reversed())
                .map(Found::snapshot)
                .toList();
    }

    private void search(Path folder) throws IOException {
        FileSystem files = folder.getFileSystem();
        if (!files.exists(folder)) {
            return;
        }
        FileStatus[] entries = files.listStatus(folder);
        if (entries == null) {
            throw new IOException("Cannot list " + folder);
        }
        for (FileStatus entry : entries) {
            String name = entry.getPath().getName();
            if (SNAPSHOT.matcher(name).matches()) {
                add(entry.getPath());
            } else if (JOB_ID.matcher(name).matches()) {
                search(entry.getPath());
            }
        }
    }

    /** A folder with no metadata is a snapshot that did not complete, or that the running job has just removed. */
    private void add(Path folder) throws IOException {
        FileSystem files = folder.getFileSystem();
        Path file = new Path(folder, METADATA_FILE_NAME);
        Instant time;
        try {
            time = Instant.ofEpochMilli(files.getFileStatus(file).getModificationTime());
        } catch (FileNotFoundException e) {
            return;
        }
        String path = folder.toString();
        try (var in = new DataInputStream(new BufferedInputStream(files.open(file)))) {
            CheckpointMetadata metadata =
                    Checkpoints.loadCheckpointMetadata(in, getClass().getClassLoader(), path);
            found.add(new Found(new ListedSnapshot(time, kindOf(metadata), path), metadata.getCheckpointId()));
        } catch (IOException | IllegalArgumentException e) {
            if (files.exists(file)) {
                found.add(new Found(new ListedSnapshot(time, Kind.UNREADABLE, path), Long.MAX_VALUE));
            }
        }
    }

    private static Kind kindOf(CheckpointMetadata metadata) {
        CheckpointProperties properties = metadata.getCheckpointProperties();
        if (properties.isSynchronous()) {
            return Kind.STOP_SAVEPOINT;
        }
        return properties.isSavepoint() ? Kind.SAVEPOINT : Kind.CHECKPOINT;
    }
}
