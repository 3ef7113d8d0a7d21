package dev.sash.io.connector.file;

import dev.sash.core.spec.UsageException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Writes an output file exactly once: a restore cuts it back to the length that the checkpoint marked.
 *
 * <p>Lines gather in the partial file, so that an earlier output stays whole until this one is. Only a
 * live job with no earlier output to protect writes straight to the target.
 */
final class ResumableFile implements LineWriter {
    private static final int TAIL_BYTES = 256;

    private final OutputFile file;
    private final long headerSum;
    // Not a channel: cancelling a task interrupts its thread, which would close a channel in mid-line.
    private final FileOutputStream out;
    private boolean partial;
    private boolean worthKeeping;
    private long length;
    private long syncedLength;
    private byte[] tail = {};

    ResumableFile(OutputFile file, byte[] header, boolean live, @Nullable FileMark restored) throws IOException {
        this.file = file;
        headerSum = checksum(header);
        if (restored != null
                && restored.length() > 0
                && !file.isDevice()
                && restored.target().equals(file.target().toString())) {
            // A job can be killed after it has published the file and before its last checkpoint.
            partial = restored.partial() && Files.exists(file.partial());
            length = restored.length();
            tail = verifiedTail(restored, headerSum, partial ? file.partial() : file.target());
        } else {
            partial = !file.isDevice() && (!live || file.target().toFile().length() > 0);
        }
        out = new FileOutputStream((partial ? file.partial() : file.target()).toFile(), true);
        try {
            if (!file.isDevice()) {
                takeOver();
            }
            worthKeeping = live || length > 0; // What a live job has read may be gone.
            if (length == 0) {
                append(header);
            }
        } catch (IOException | RuntimeException e) {
            out.close();
            throw e;
        }
    }

    private void takeOver() throws IOException {
        if (out.getChannel().tryLock() == null) {
            // On a cluster that may be an earlier attempt of this job, so a restart can succeed.
            throw new IOException(new UsageException("Another run is writing " + file.target()));
        }
        out.getChannel().truncate(length);
        PosixFileAttributeView earlier = Files.getFileAttributeView(file.target(), PosixFileAttributeView.class);
        if (!partial) {
            Files.deleteIfExists(file.partial()); // Left by an earlier run, it must not be published over this one.
        } else if (earlier != null && Files.exists(file.target())) {
            Files.setPosixFilePermissions(
                    file.partial(), earlier.readAttributes().permissions());
        }
    }

    private static byte[] verifiedTail(FileMark mark, long headerSum, Path path) throws IOException {
        if (mark.header() != headerSum) {
            throw new UsageException(mark.target() + " was begun with other columns. Resume into another file");
        }
        if (path.toFile().length() >= mark.length()) {
            try (RandomAccessFile in = new RandomAccessFile(path.toFile(), "r")) {
                byte[] tail = new byte[mark.tailLength()];
                in.seek(mark.length() - tail.length);
                in.readFully(tail);
                if (checksum(tail) == mark.tail()) {
                    return tail;
                }
            }
        }
        throw new UsageException(mark.target() + (mark.partial() ? ".partial" : "")
                + " has been changed or removed since the last run. Put it back, or resume into another file");
    }

    @Override
    public void append(byte[] lines) throws IOException {
        try {
            out.write(lines);
        } catch (IOException e) {
            throw new IOException("Cannot write " + file.target() + ": " + e.getMessage(), e);
        }
        length += lines.length;
        tail = Arrays.copyOfRange(lines, Math.max(0, lines.length - TAIL_BYTES), lines.length);
    }

    @Override
    public Optional<FileMark> mark() throws IOException {
        sync();
        worthKeeping = true;
        return Optional.of(
                new FileMark(file.target().toString(), partial, length, headerSum, tail.length, checksum(tail)));
    }

    /** The lines become the output. */
    @Override
    public void complete() throws IOException {
        sync();
        if (partial) {
            file.publish();
            partial = false;
        }
    }

    private void sync() throws IOException {
        if (length > syncedLength && !file.isDevice()) {
            out.getFD().sync();
            syncedLength = length;
        }
    }

    @Override
    public void close() throws IOException {
        try (out) {
            if (partial && !worthKeeping) {
                Files.deleteIfExists(file.partial());
            }
        }
    }

    private static long checksum(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return crc.getValue();
    }
}
