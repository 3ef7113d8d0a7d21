package dev.sash.io.connector.file;

import dev.sash.core.spec.UsageException;
import dev.sash.io.connector.InputSpec;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.connector.OutputConnector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Refuses an output file that cannot be written, or that is another file of the job under any name. */
public final class OutputCheck {
    private final IoSpec spec;
    private final List<Path> written = new ArrayList<>();

    private OutputCheck(IoSpec spec) {
        this.spec = spec;
    }

    public static void check(IoSpec spec) {
        OutputCheck check = new OutputCheck(spec);
        check.check("--output", spec.output());
        check.check("--rejects", spec.rejects());
    }

    private void check(String option, OutputConnector location) {
        if (!(location instanceof FileConnector file)) {
            return;
        }
        String shown = option + " " + file;
        Path path = Path.of(file.path()).toAbsolutePath();
        Path folder = path.getParent();
        if (folder == null || Files.isDirectory(path) || file.path().endsWith("/")) {
            throw new UsageException(shown + " is a folder. Name a file");
        }
        if (!Files.isDirectory(folder)) {
            throw new UsageException(shown + ": there is no folder " + folder);
        }
        try {
            OutputFile output = OutputFile.at(file);
            if (!output.isWritable()) {
                throw new UsageException(shown + ": no permission to write there");
            }
            if (!output.isDevice()) {
                checkApart(shown, output.target());
                checkApart(shown, output.partial());
            }
        } catch (IOException e) {
            throw new UsageException(shown + " cannot be written: " + e.getMessage(), e);
        }
    }

    private void checkApart(String shown, Path output) throws IOException {
        if (written.contains(output)) {
            throw new UsageException(shown + " is the file of --output");
        }
        written.add(output);
        for (InputSpec input : spec.inputs()) {
            if (input.connector() instanceof FileConnector file && holds(Path.of(file.path()), output)) {
                throw new UsageException(shown + " would write into the input --"
                        + input.input().label() + " " + file + ". Choose another place");
            }
        }
    }

    private static boolean holds(Path input, Path output) throws IOException {
        if (!Files.isDirectory(input)) {
            return isSame(input, output);
        }
        if (output.startsWith(input.toRealPath())) {
            return true;
        }
        try (Stream<Path> entries = Files.list(input)) {
            for (Path entry : entries.toList()) {
                if (isSame(entry, output)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isSame(Path one, Path other) throws IOException {
        return Files.exists(one) && Files.exists(other) && Files.isSameFile(one, other);
    }
}
