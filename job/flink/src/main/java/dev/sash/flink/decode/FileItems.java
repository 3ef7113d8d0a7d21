package dev.sash.flink.decode;

import dev.sash.core.item.Input;
import dev.sash.core.item.Item;
import dev.sash.flink.spec.InputSpec;
import dev.sash.flink.spec.JobSpec;
import dev.sash.flink.spec.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.concurrent.CancellationException;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The items of a file or folder, always in the same order: rejects and skipped records first, then
 * the others by time and position. Rules, and records under processing time, keep the input's order.
 * An unreadable file is a {@link UsageException}.
 */
public final class FileItems implements AutoCloseable {
    private final JobSpec job;
    private final InputSpec spec;
    private final LongSupplier wallClock;
    private final Fields fields;
    private final InputFiles files;
    private final Iterator<Path> unread;
    private final @Nullable TimeOrder order;

    private @Nullable FileRecords current;
    private boolean sorted;
    private long bytesSeen;
    private volatile long bytesRead;
    private volatile boolean cancelled;

    /** Lists the files, and reads none yet. The wall clock stamps records under processing time. */
    public FileItems(JobSpec job, InputSpec spec, LongSupplier wallClock) {
        this(job, spec, wallClock, new TimeOrder(Path.of(System.getProperty("java.io.tmpdir")), TimeOrder.heapShare()));
    }

    FileItems(JobSpec job, InputSpec spec, LongSupplier wallClock, TimeOrder order) {
        this.job = job;
        this.spec = spec;
        this.wallClock = wallClock;
        this.fields = new Fields(job, spec);
        this.files = new InputFiles(spec);
        this.unread = files.paths().iterator();
        this.order = spec.input() == Input.RULES || job.clock().processingTime() ? null : order;
    }

    /**
     * The next item, or null at the end. Where the order is by time, the first call reads all the input.
     *
     * @throws CancellationException after {@link #cancel} or an interrupt
     */
    public @Nullable Item next() {
        if (order == null) {
            return nextInInput(wallClock.getAsLong());
        }
        try {
            if (!sorted) {
                order.sort(() -> nextInInput(0), this::stopIfCancelled);
                sorted = true;
            }
            return order.next();
        } catch (IOException e) {
            stopIfCancelled();
            throw new UsageException(
                    "cannot sort " + spec.location() + " in " + order.place() + " (java.io.tmpdir): " + e.getMessage(),
                    e);
        }
    }

    /**
     * Reads the files through and hashes them. Never 0. Except for rules, the options that decide which
     * items they give count too, since a reader resumes after so many items.
     */
    public long fingerprint() {
        return files.fingerprint(
                spec.input() == Input.RULES ? "\n" : ReadingOptions.ofRecords(spec, Fields.needsAmounts(job)));
    }

    /** How much has been read from disk. Any thread may ask. */
    public long bytesRead() {
        return bytesRead;
    }

    /** The size of the files on disk. Any thread may ask. */
    public long bytesTotal() {
        return files.bytes();
    }

    /** Ends a long {@link #next} soon. Any thread may call it. */
    public void cancel() {
        cancelled = true;
    }

    /** Closes the files and deletes the temporary ones. */
    @Override
    public void close() {
        if (order != null) {
            order.close();
        }
        if (current != null) {
            current.close();
        }
    }

    private @Nullable Item nextInInput(long wallTime) {
        while (true) {
            if (current != null) {
                Item item = current.next(wallTime);
                if (item != null) {
                    return item;
                }
                current.close();
                current = null;
            }
            if (!unread.hasNext()) {
                bytesRead = files.bytes();
                return null;
            }
            current = new FileRecords(job, spec, fields, files, unread.next(), this::advance);
        }
    }

    private void advance(long bytes) {
        stopIfCancelled();
        bytesSeen += bytes;
        bytesRead = bytesSeen;
    }

    private void stopIfCancelled() {
        if (cancelled || Thread.currentThread().isInterrupted()) {
            throw new CancellationException("stopped reading " + spec.location());
        }
    }
}
