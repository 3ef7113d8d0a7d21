package dev.sash.cli.run;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Comparator.comparingLong;

import dev.sash.core.spec.UsageException;
import dev.sash.flink.start.FlinkSettings;
import dev.sash.io.connector.OutputConnector;
import dev.sash.io.connector.kafka.KafkaConnector;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.util.FileUtils;

/**
 * The folder of {@code --state-dir}. Each run keeps its snapshots in {@code run-N}. Flink's first checkpoint
 * after a restore shares no file with the snapshot it came from, so only the newest run with a snapshot is needed.
 */
final class StateDir implements AutoCloseable {
    private static final String RUN = "run-";
    private static final String CHECKPOINT = "chk-";
    private static final String SAVEPOINT = "savepoint-";

    private final Path folder;
    private final Path finished;
    private final FileChannel lock;
    private final Path thisRun;
    private final Optional<Path> snapshot;

    StateDir(Path folder) throws IOException {
        this.folder = folder;
        finished = folder.resolve("finished");
        lock = lock(folder);
        List<Path> runs = runsNewestFirst();
        thisRun = folder.resolve(RUN + (runs.isEmpty() ? 1 : number(runs.get(0), RUN) + 1));
        snapshot = newestSnapshot();
    }

    private static FileChannel lock(Path folder) {
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            } else if (!Files.exists(folder.resolve("sash.lock")) && FileUtils.listDirectory(folder).length > 0) {
                throw new UsageException("--state-dir " + folder + " holds other files. Name an empty or a new folder");
            }
            FileChannel lock = FileChannel.open(folder.resolve("sash.lock"), CREATE, WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw new UsageException("--state-dir " + folder + " is in use by another run");
            }
            return lock;
        } catch (IOException e) {
            throw new UsageException("--state-dir " + folder + " is not a folder that can be written", e);
        }
    }

    Path folderOfThisRun() {
        return thisRun.toAbsolutePath();
    }

    boolean resumes() {
        return snapshot.isPresent();
    }

    Configuration settings() {
        Configuration settings = new Configuration()
                .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, FlinkSettings.CHECKPOINT_INTERVAL)
                .set(CheckpointingOptions.CREATE_CHECKPOINT_SUB_DIR, false)
                .set(
                        CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
                        ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
        snapshot.ifPresent(path -> settings.set(
                StateRecoveryOptions.SAVEPOINT_PATH, path.toAbsolutePath().toString()));
        return settings;
    }

    /** After a finished run the next starts afresh. That replaces a file, but a topic would get the rows twice. */
    void refuseToRepeat(OutputConnector output) throws IOException {
        if (output instanceof KafkaConnector
                && Files.exists(finished)
                && Files.readString(finished).equals(output.toString())) {
            throw new UsageException(
                    "The run in --state-dir " + folder + " has reached the end of its input, and its rows are in "
                            + output
                            + ". It cannot go on.\nRemove the folder to read the input from its start and write every row again");
        }
    }

    /** Clears the way for this run, and says what it starts from if that is not plain. */
    Optional<String> begin() throws IOException {
        prune();
        if (Files.deleteIfExists(finished)) {
            return Optional.of("The run in " + folder + " had finished, so this one starts from the beginning");
        }
        return snapshot.map(path -> "Resuming from the folder " + folder);
    }

    FinishMark finishMark(OutputConnector output) {
        return new FinishMark(thisRun.toString(), finished.toString(), output.toString());
    }

    static boolean hasSavepoint(Path run) throws IOException {
        return Files.isDirectory(run) && entries(run, SAVEPOINT + ".+").stream().anyMatch(StateDir::isComplete);
    }

    private static boolean isComplete(Path snapshot) {
        return Files.exists(snapshot.resolve("_metadata"));
    }

    private void prune() throws IOException {
        Optional<Path> needed = newestSnapshot().map(Path::getParent);
        for (Path run : runsNewestFirst()) {
            if (!needed.equals(Optional.of(run))) {
                FileUtils.deleteDirectory(run.toFile());
            }
        }
    }

    private Optional<Path> newestSnapshot() throws IOException {
        if (Files.exists(finished)) {
            return Optional.empty();
        }
        for (Path run : runsNewestFirst()) {
            // A run ends with its savepoint, so that is newer than its checkpoints.
            Optional<Path> newest = Stream.concat(
                            entries(run, SAVEPOINT + ".+").stream(), numbered(run, CHECKPOINT).stream())
                    .filter(StateDir::isComplete)
                    .findFirst();
            if (newest.isPresent()) {
                return newest;
            }
        }
        return Optional.empty();
    }

    private List<Path> runsNewestFirst() throws IOException {
        return numbered(folder, RUN);
    }

    private static List<Path> numbered(Path folder, String prefix) throws IOException {
        return entries(folder, prefix + "\\d{1,18}").stream()
                .sorted(comparingLong((Path path) -> number(path, prefix)).reversed())
                .toList();
    }

    private static List<Path> entries(Path folder, String pattern) throws IOException {
        return Stream.of(FileUtils.listDirectory(folder))
                .filter(path -> path.toFile().getName().matches(pattern))
                .toList();
    }

    private static long number(Path path, String prefix) {
        return Long.parseLong(path.toFile().getName().substring(prefix.length()));
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            prune();
        }
    }

    @Override
    public String toString() {
        return folder.toString();
    }
}
