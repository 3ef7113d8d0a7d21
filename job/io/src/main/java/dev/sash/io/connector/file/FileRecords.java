package dev.sash.io.connector.file;

import dev.sash.core.record.Input;
import dev.sash.core.record.Item;
import dev.sash.core.record.Reject;
import dev.sash.io.decode.ItemMapper;
import dev.sash.io.format.Format;
import dev.sash.io.format.RecordView;
import dev.sash.io.schema.BadRecord;
import dev.sash.io.schema.Fields;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** The items of one file, in its own order. */
final class FileRecords implements AutoCloseable {
    private static final int GZIP_BUFFER = 1 << 16;

    private final Input input;
    private final InputFiles files;
    private final Path path;
    private final Format.FileReader reader;
    private final ItemMapper mapper;
    private @Nullable InputStream stream;

    /** Progress hears of each batch of bytes that is read from disk, and may throw to end the reading. */
    FileRecords(Fields fields, InputFiles files, Path path, LongConsumer progress) {
        this.input = fields.schema.input();
        this.files = files;
        this.path = path;
        try {
            stream = new Counted(Files.newInputStream(path), progress);
            if (InputFiles.isGzipped(path)) {
                stream = new GZIPInputStream(stream, GZIP_BUFFER);
            }
            reader = files.format(path).fileReader(fields, path.toString(), stream);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(stream);
            throw explained(e);
        }
        mapper = new ItemMapper(fields, reader.record());
    }

    /** The next item, or null at the end. Under processing time it has the given time. */
    @Nullable
    Item next(long wallTime) {
        try {
            return reader.next() ? mapper.item(input == Input.RULES ? reader.origin() : null, wallTime) : null;
        } catch (BadRecord e) {
            return Reject.at(input, reader.origin(), e.reason(), e.getMessage() + reader.extent());
        } catch (IOException | UncheckedIOException e) {
            throw explained(e);
        }
    }

    /** The record that {@link #next} has just given. */
    RecordView last() {
        return reader.record();
    }

    private RuntimeException explained(Exception failure) {
        return switch (failure) {
            case IOException e -> files.unreadable(path, e);
            case UncheckedIOException e -> files.unreadable(path, Objects.requireNonNull(e.getCause()));
            default -> (RuntimeException) failure;
        };
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(stream);
    }

    private static final class Counted extends FilterInputStream {
        private final LongConsumer progress;

        Counted(InputStream in, LongConsumer progress) {
            super(in);
            this.progress = progress;
        }

        @Override
        public int read(byte[] into, int offset, int room) throws IOException {
            int count = in.read(into, offset, room);
            progress.accept(Math.max(count, 0));
            return count;
        }
    }
}
