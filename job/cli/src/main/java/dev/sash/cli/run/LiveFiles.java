package dev.sash.cli.run;

import dev.sash.flink.local.JobMetrics;
import dev.sash.flink.spec.JobSpec;
import dev.sash.io.connector.OutputConnector;
import dev.sash.io.connector.file.FileConnector;
import dev.sash.io.connector.file.OutputFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Settles the output files of a live job. The job cannot: to its tasks, a stop and a failure look the same. */
final class LiveFiles {
    private final List<Watched> files = new ArrayList<>();

    /** Notes what is there before the job starts. */
    LiveFiles(JobSpec spec) throws IOException {
        if (spec.io().isLive()) {
            watch(spec.output(), "rowsOut");
            watch(spec.rejects(), "rejectsOut");
        }
    }

    private void watch(OutputConnector output, String metric) throws IOException {
        if (output instanceof FileConnector location) {
            OutputFile file = OutputFile.at(location);
            List<Path> absent = Stream.of(file.target(), file.partial())
                    .filter(Files::notExists)
                    .toList();
            files.add(new Watched(location, file, metric, absent));
        }
    }

    /** Says where to look for rows that are not yet in the output file. */
    void announce(PrintWriter err) {
        for (Watched watched : files) {
            if (!watched.file.isDevice() && watched.file.target().toFile().length() > 0) {
                err.println("sash: " + watched.location + " stays as it is until this run stops. New lines go to "
                        + watched.file.partial().getFileName());
            }
        }
    }

    void afterStop() throws IOException {
        for (Watched watched : files) {
            watched.file.publish();
        }
    }

    /** Removes the files that the job made but wrote nothing to. */
    void afterFailure(JobMetrics metrics) throws IOException {
        for (Watched watched : files) {
            if (metrics.total(watched.metric) == 0) {
                for (Path made : watched.absentAtStart) {
                    Files.deleteIfExists(made);
                }
            }
        }
    }

    private record Watched(OutputConnector location, OutputFile file, String metric, List<Path> absentAtStart) {}
}
