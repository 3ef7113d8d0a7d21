package dev.sash.io.connector.file;

import dev.sash.io.connector.InputConnector;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.fetch.Signal;
import dev.sash.io.fetch.SplitFetcher;
import dev.sash.io.format.Formats;
import dev.sash.io.format.OutputFormat;
import dev.sash.io.schema.Fields;
import dev.sash.io.schema.Framing;
import dev.sash.io.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.metrics.MetricGroup;
import org.jspecify.annotations.Nullable;

/** A file; as an input, also a folder. */
public record FileConnector(String path) implements InputConnector, LineConnector {
    @Override
    public Framing framing() {
        return Framing.FILE;
    }

    @Override
    public String kind() {
        return "a file";
    }

    @Override
    public boolean isBounded(IoSpec job) {
        return true;
    }

    @Override
    public SplitFetcher createFetcher(IoSpec job, Schema schema, Signal toReader, MetricGroup metrics) {
        return new FileFetcher(schema, toReader, metrics);
    }

    /** Reads the header of each file. */
    @Override
    public List<String> columns(Schema schema) {
        InputFiles files = new InputFiles(schema);
        Set<String> all = new LinkedHashSet<>();
        for (Path file : files.paths()) {
            if (!files.format(file).hasColumns()) {
                return List.of();
            }
            try (FileRecords records = new FileRecords(new Fields(schema), files, file, bytes -> {})) {
                boolean more = true;
                while (more && records.last().columns().isEmpty()) {
                    more = records.next(0) != null;
                }
                all.addAll(records.last().columns());
            }
        }
        return List.copyOf(all);
    }

    @Override
    public OutputFormat format() {
        return Formats.byExtension(path).orElse(null) instanceof OutputFormat format ? format : Formats.defaultOutput();
    }

    @Override
    public LineWriter open(byte[] header, boolean live, @Nullable FileMark restored) throws IOException {
        return new ResumableFile(OutputFile.at(this), header, live, restored);
    }

    /** Only a live job's partial file is of use before the job ends. */
    @Override
    public boolean hasRowsOf(IoSpec job) throws IOException {
        OutputFile file = OutputFile.at(this);
        int header = job.rowEncoder().header().length;
        return !file.isDevice()
                && (file.target().toFile().length() > header
                        || (job.isLive() && file.partial().toFile().length() > header))
                && job.timedInputs().noneMatch(input -> input.connector().showsNoCheckpoint(job));
    }

    @Override
    public String toString() {
        return path;
    }
}
