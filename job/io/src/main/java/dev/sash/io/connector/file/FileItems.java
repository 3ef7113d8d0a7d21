package dev.sash.io.connector.file;
import dev.sash.io.schema.Fields;
import dev.sash.io.decode.ReadingOptions;
import dev.sash.io.schema.Ambiguity;
import dev.sash.io.decode.Where;

import dev.sash.core.record.Input;
import dev.sash.core.record.Item;
import dev.sash.core.record.Keyed;
import dev.sash.core.text.TimeParser;
import dev.sash.core.value.Times;
import dev.sash.io.schema.FormatSpec;
import dev.sash.io.connector.InputSpec;
import dev.sash.flink.spec.JobSpec;
import dev.sash.core.spec.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.LongPredicate;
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
        sort(order);
        try {
            return order.next();
        } catch (IOException e) {
            throw cannotSort(order, e);
        }
    }

    /**
     * Reads the input through, so that its {@link #fingerprint} is known. Records under processing time are not read
     * ahead, since their order is the input's however they are read.
     *
     * @return the fields of rules that no option reads
     */
    public Set<String> readAhead() {
        if (order != null) {
            sort(order);
        }
        return spec.input() == Input.RULES ? FileCheck.checkRules(job, spec, fields, files) : Set.of();
    }

    /**
     * A hash of the files and of the ambiguities met in them so far. Never 0. Except for rules, the options that decide
     * which items they give count too, since a reader resumes after so many items.
     */
    public long fingerprint() {
        return fingerprint(spec, fields.ambiguities);
    }

    /** Whether a reader that stored another fingerprint, under {@code auto-ms}, had the items that {@code epoch-ms} gives. */
    public boolean hadSameItemsUnderAutoMs(long stored) {
        if (!TimeParser.EPOCH_MS.equalsIgnoreCase(spec.format().timeFormat())
                || stored != fingerprint(underAutoMs(), fields.ambiguities)) {
            return false;
        }
        try (FileItems given = new FileItems(job, spec, wallClock);
                FileItems automatic = new FileItems(job, underAutoMs(), wallClock)) {
            for (Item item = given.nextInInput(0); item != null; item = given.nextInInput(0)) {
                stopIfCancelled();
                Item other = automatic.nextInInput(0);
                if (other == null || timeOf(item) != timeOf(other)) {
                    return false;
                }
            }
            return true;
        }
    }

    /**
     * The options to give, so that the files are read as when a fingerprint was stored. Empty if more has changed than
     * how ambiguities are read.
     */
    public Optional<String> optionsToResume(LongPredicate isStored) {
        Set<Ambiguity> met = fields.ambiguities;
        boolean hadAutoMs = spec.input() != Input.RULES
                && spec.format().timeFormat() != null
                && isStored.test(fingerprint(underAutoMs(), Set.of()));
        if (!hadAutoMs && (met.isEmpty() || !isStored.test(fingerprint(spec, Set.of())))) {
            return Optional.empty();
        }
        List<String> options = new ArrayList<>();
        if (met.contains(Ambiguity.NULL_WORD)) {
            options.add(spec.option("null") + " none");
        }
        if (met.contains(Ambiguity.KEY_WITH_POINT)) {
            options.add(spec.option("key-type") + " text");
        }
        if (met.contains(Ambiguity.SHORT_TIME)
                || (hadAutoMs
                        && !TimeParser.AUTO_MS.equalsIgnoreCase(spec.format().timeFormat()))) {
            options.add(spec.option("time-format") + " " + TimeParser.AUTO_MS);
        }
        return options.isEmpty() ? Optional.empty() : Optional.of(String.join(" ", options));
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

    private void sort(TimeOrder into) {
        try {
            if (!sorted) {
                into.sort(() -> nextInInput(0), this::stopIfCancelled);
                sorted = true;
            }
        } catch (IOException e) {
            throw cannotSort(into, e);
        }
    }

    private UsageException cannotSort(TimeOrder into, IOException fault) {
        stopIfCancelled();
        return new UsageException(
                "cannot sort " + spec.location() + " in " + into.place() + " (java.io.tmpdir): " + fault.getMessage(),
                fault);
    }

    private long fingerprint(InputSpec readAs, Set<Ambiguity> ambiguities) {
        String options =
                spec.input() == Input.RULES ? "\n" : ReadingOptions.ofRecords(readAs, Fields.needsAmounts(job));
        return files.fingerprint(options + ReadingOptions.of(ambiguities, readAs.format()));
    }

    private InputSpec underAutoMs() {
        FormatSpec format = spec.format().withTimeFormat(TimeParser.AUTO_MS);
        return new InputSpec(spec.input(), spec.location(), format, spec.fields(), spec.idleAfter());
    }

    private static long timeOf(Item item) {
        return item instanceof Keyed record ? record.time() : Times.START;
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
