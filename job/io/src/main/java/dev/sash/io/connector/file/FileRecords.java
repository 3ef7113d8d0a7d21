package dev.sash.io.connector.file;
import dev.sash.io.format.text.RawRecord;
import dev.sash.io.format.text.TextSyntax;
import dev.sash.io.schema.Fields;
import dev.sash.io.format.csv.CsvSyntax;
import dev.sash.io.format.json.JsonArrayFramer;
import dev.sash.io.schema.BadRecord;
import dev.sash.io.format.text.FileText;
import dev.sash.io.decode.RecordDecoder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sash.core.record.Input;
import dev.sash.core.record.Item;
import dev.sash.core.record.Origin;
import dev.sash.core.record.Reject;
import dev.sash.io.schema.FormatSpec.Syntax;
import dev.sash.io.connector.InputSpec;
import dev.sash.flink.spec.JobSpec;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** The items of one file, in its own order. */
final class FileRecords implements AutoCloseable {
    private static final int GZIP_BUFFER = 1 << 16;

    private final InputSpec spec;
    private final InputFiles files;
    private final Path path;
    private final String name;
    private final LongConsumer progress;
    private final RecordDecoder decoder;
    private @Nullable InputStream stream;
    private @Nullable FileText text;
    private @Nullable JsonArrayFramer array;

    /** Progress hears of each batch of bytes that is read from disk, and may throw to end the reading. */
    FileRecords(JobSpec job, InputSpec spec, Fields fields, InputFiles files, Path path, LongConsumer progress) {
        this.spec = spec;
        this.files = files;
        this.path = path;
        this.name = path.toString();
        this.progress = progress;
        this.decoder = new RecordDecoder(job, spec, fields, files.syntax(path), name);
    }

    /** The next item, or null at the end. Under processing time it has the given time. */
    @Nullable
    Item next(long wallTime) {
        try {
            return read(text == null ? open() : text, wallTime);
        } catch (IOException e) {
            throw files.unreadable(path, e);
        } catch (UncheckedIOException e) {
            throw files.unreadable(path, e.getCause() == null ? new IOException(e) : e.getCause());
        }
    }

    /** The names of a CSV file's columns, once {@link #next} has passed its header. */
    List<String> columns() {
        return decoder.syntax() instanceof CsvSyntax csv ? csv.names() : List.of();
    }

    /** {@link TextSyntax#unread} of the record that {@link #next} has just given. */
    Map<String, String> unreadValues() {
        return decoder.syntax().unread(requireNonNull(text));
    }

    private @Nullable Item read(FileText raw, long wallTime) {
        try {
            while (array == null ? raw.nextLine() : array.next()) {
                Item item = decoder.decode(raw, spec.input() == Input.RULES ? origin(raw) : null, wallTime);
                if (item != null) {
                    return item;
                }
            }
        } catch (BadRecord e) {
            String extent = raw.lastLine() > raw.firstLine() + 1 ? " (it runs to line " + raw.lastLine() + ")" : "";
            return Reject.at(spec.input(), origin(raw), e.reason(), e.getMessage() + extent);
        }
        if (decoder.syntax() instanceof CsvSyntax csv) {
            csv.requireHeader();
        }
        return null;
    }

    private Origin origin(FileText raw) {
        return Origin.line(name, raw.firstLine(), raw.head().getBytes(UTF_8));
    }

    private FileText open() throws IOException {
        stream = new Counted(Files.newInputStream(path));
        if (InputFiles.isGzipped(path)) {
            stream = new GZIPInputStream(stream, GZIP_BUFFER);
        }
        FileText opened = new FileText(new InputStreamReader(
                stream, RawRecord.markingDecoder(spec.format().charset())));
        if (files.syntax(path) == Syntax.JSON && JsonArrayFramer.opensArray(opened)) {
            array = new JsonArrayFramer(opened);
        }
        text = opened;
        return opened;
    }

    @Override
    public void close() {
        try {
            if (stream != null) {
                stream.close();
            }
        } catch (IOException e) {
            throw files.unreadable(path, e);
        }
    }

    private final class Counted extends FilterInputStream {
        Counted(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] into, int offset, int room) throws IOException {
            int count = in.read(into, offset, room);
            progress.accept(Math.max(count, 0));
            return count;
        }
    }
}
