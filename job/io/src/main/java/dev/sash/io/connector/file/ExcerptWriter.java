package dev.sash.io.connector.file;

import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Shows the first rejects on a terminal. Only if more come does it make the file, which then gets them all. */
final class ExcerptWriter implements LineWriter {
    private final Path path;
    private final PrintStream terminal;
    private final ByteArrayOutputStream shown = new ByteArrayOutputStream();
    private int linesShown;
    private @Nullable FileOutputStream file;

    ExcerptWriter(ExcerptConnector location, PrintStream terminal) {
        this.path = Path.of(location.path());
        this.terminal = terminal;
    }

    @Override
    public void append(byte[] lines) throws IOException {
        int end = 0;
        while (linesShown < ExcerptConnector.LINES && end < lines.length) {
            if (lines[end++] == '\n') {
                linesShown++;
            }
        }
        terminal.write(lines, 0, end);
        shown.write(lines, 0, end);
        if (end < lines.length) {
            try {
                (file == null ? open() : file).write(lines, end, lines.length - end);
            } catch (IOException e) {
                throw new IOException("Cannot write " + path + ": " + e.getMessage() + ". Give --rejects FILE", e);
            }
        }
    }

    private FileOutputStream open() throws IOException {
        if (Files.notExists(path)) {
            // Rejects quote the user's records, and only its owner can read a temporary file.
            Files.move(Files.createTempFile(path.resolveSibling("."), "sash-", null), path);
        }
        FileOutputStream opened = new FileOutputStream(path.toFile(), true);
        file = opened;
        shown.writeTo(opened);
        terminal.println("sash: Further rejects are not shown. All are in " + path);
        return opened;
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
