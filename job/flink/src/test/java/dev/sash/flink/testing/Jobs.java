package dev.sash.flink.testing;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.awaitility.Awaitility.await;

import dev.sash.flink.SashJob;
import dev.sash.flink.local.JobMetrics;
import dev.sash.flink.local.LocalFlink;
import dev.sash.flink.local.LocalJob;
import dev.sash.flink.options.Arguments;
import dev.sash.flink.options.Options;
import dev.sash.flink.spec.JobSpec;
import dev.sash.io.connector.OutputConnector;
import dev.sash.io.connector.file.FileConnector;
import dev.sash.io.connector.file.OutputFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.FileUtils;

/** Runs whole jobs from their arguments, on one cluster that the tests of a JVM share. */
public final class Jobs {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final int SLOTS = 12;
    private static final Path SCRATCH = scratch();
    private static final LocalFlink FLINK = startFlink();

    private Jobs() {}

    /** The rows of a job that ends by itself. */
    public static List<String> rows(String... args) {
        try (Running job = start(args)) {
            job.awaitEnd();
            return job.rows();
        }
    }

    public static Running start(String... args) {
        return start(new Configuration(), args);
    }

    /** Rows and rejects that would go to the console go to files, which the running job reads back. */
    public static Running start(Configuration settings, String... args) {
        Path folder = newFolder(SCRATCH);
        Configuration configuration = new Configuration()
                .set(RestartStrategyOptions.RESTART_STRATEGY, "disable")
                .set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, folder.toUri().toString())
                .set(
                        CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
                        ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
        configuration.addAll(settings);
        JobSpec spec = Options.parse(withFiles(folder, args));
        StreamExecutionEnvironment env = new StreamExecutionEnvironment(configuration);
        SashJob.assemble(env, spec);
        return new Running(FLINK.submit(env.getStreamGraph()), spec, folder);
    }

    public static Configuration parallel(int parallelism) {
        return new Configuration().set(CoreOptions.DEFAULT_PARALLELISM, parallelism);
    }

    public static Configuration restoring(String snapshot, int parallelism) {
        return parallel(parallelism).set(StateRecoveryOptions.SAVEPOINT_PATH, snapshot);
    }

    public static LocalFlink cluster() {
        return FLINK;
    }

    private static String[] withFiles(Path folder, String... args) {
        List<String> all = new ArrayList<>(List.of(args));
        Map<String, String> given = Arguments.parse(args).texts();
        if (!given.containsKey("--output")) {
            all.add("--output=" + folder.resolve("rows.jsonl"));
        }
        if (!given.containsKey("--rejects")
                && !given.getOrDefault("--output", "").startsWith("kafka:")) {
            all.add("--rejects=" + folder.resolve("rejects.jsonl"));
        }
        return all.toArray(String[]::new);
    }

    private static LocalFlink startFlink() {
        LocalFlink flink = new LocalFlink(
                new Configuration()
                        .set(CoreOptions.TMP_DIRS, SCRATCH.toString())
                        .set(TaskManagerOptions.MANAGED_MEMORY_SIZE, MemorySize.ofMebiBytes(32L * SLOTS)),
                SLOTS);
        try {
            flink.start();
        } catch (Exception e) {
            throw new IllegalStateException("Flink did not start", e);
        }
        return flink;
    }

    private static Path scratch() {
        Path folder = newFolder(Path.of(System.getProperty("java.io.tmpdir")));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> FileUtils.deleteDirectoryQuietly(folder.toFile())));
        return folder;
    }

    private static Path newFolder(Path parent) {
        try {
            return Files.createTempDirectory(parent, "sash-jobs-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A job that has been submitted. Closing it cancels it, as a crash would end it. */
    public record Running(LocalJob job, JobSpec spec, Path folder) implements AutoCloseable {
        /** The whole lines written so far, if they go to a file. */
        public List<String> rows() {
            return lines(spec.output());
        }

        public List<String> rejects() {
            return lines(spec.rejects());
        }

        public JobMetrics metrics() {
            return job.metrics();
        }

        public List<String> awaitRows(int atLeast) {
            awaitThat(() -> rows().size() >= atLeast);
            return rows();
        }

        public List<String> awaitRejects(int atLeast) {
            awaitThat(() -> rejects().size() >= atLeast);
            return rejects();
        }

        /** Waits for a condition, but no longer than the job is healthy. */
        public void awaitThat(BooleanSupplier condition) {
            await().atMost(PATIENCE)
                    .pollInterval(Duration.ofMillis(20))
                    .until(() -> job.end().isDone() || condition.getAsBoolean());
            if (job.end().isDone()) {
                awaitEnd();
                if (!condition.getAsBoolean()) {
                    throw new AssertionError("The job ended first");
                }
            }
        }

        public void awaitEnd() {
            Optional<Throwable> failure = patiently(job.end());
            if (failure.isPresent()) {
                throw new AssertionError("The job failed", failure.get());
            }
        }

        public Throwable awaitFailure() {
            return patiently(job.end()).orElseThrow(() -> new AssertionError("The job did not fail"));
        }

        /** Stops the job as an upgrade does, and returns its savepoint. */
        public String stop() {
            awaitThat(job::hasStarted);
            String savepoint = patiently(job.stop(folder));
            awaitEnd();
            return savepoint;
        }

        /** Takes a checkpoint while the job runs on, and returns its path. */
        public String checkpoint() {
            awaitThat(job::hasStarted);
            return patiently(FLINK.triggerCheckpoint(job.id()));
        }

        @Override
        public void close() {
            job.cancel();
            patiently(job.end());
        }

        private static <T> T patiently(CompletableFuture<T> future) {
            return future.copy().orTimeout(PATIENCE.toSeconds(), SECONDS).join();
        }

        private static List<String> lines(OutputConnector location) {
            try {
                OutputFile file = OutputFile.at((FileConnector) location);
                String text = read(file.partial()).or(() -> read(file.target())).orElse("");
                return text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private static Optional<String> read(Path file) {
            try {
                return Optional.of(new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
            } catch (NoSuchFileException e) {
                return Optional.empty();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
