package dev.sash.io.connector.file;

import dev.sash.core.record.Input;
import dev.sash.core.record.Item;
import dev.sash.core.record.Keyed;
import dev.sash.core.spec.UsageException;
import dev.sash.core.text.TimeParser;
import dev.sash.core.value.Times;
import dev.sash.io.decode.ReadingOptions;
import dev.sash.io.schema.Ambiguity;
import dev.sash.io.schema.Fields;
import dev.sash.io.schema.Schema;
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
    private final Schema schema;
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
    public FileItems(Schema schema, LongSupplier wallClock) {
        this(schema, wallClock, Path.of(System.getProperty("java.io.tmpdir")), TimeOrder.heapShare());
    }

    /** It sorts with so many bytes of memory, and with files in that folder. */
    public FileItems(Schema schema, LongSupplier wallClock, Path temporary, long memory) {
        this.schema = schema;
        this.wallClock = wallClock;
        this.fields = new Fields(schema);
        this.files = new InputFiles(schema);
        this.unread = files.paths().iterator();
        this.order = schema.input() == Input.RULES || schema.processingTime() ? null : new TimeOrder(temporary, memory);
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
        return schema.input() == Input.RULES ? FileCheck.checkRules(fields, files) : Set.of();
    }

    /**
     * A hash of the files and of the ambiguities met in them so far. Never 0. Except for rules, the options that decide
     * which items they give count too, since a reader resumes after so many items.
     */
    public long fingerprint() {
        return fingerprint(schema, fields.ambiguities);
    }

    /** Whether a reader that stored another fingerprint, under {@code auto-ms}, had the items that {@code epoch-ms} gives. */
    public boolean hadSameItemsUnderAutoMs(long stored) {
        if (!TimeParser.EPOCH_MS.equalsIgnoreCase(schema.format().timeFormat())
                || stored != fingerprint(underAutoMs(), fields.ambiguities)) {
            return false;
        }
        try (FileItems given = new FileItems(schema, wallClock);
                FileItems automatic = new FileItems(underAutoMs(), wallClock)) {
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
        boolean hadAutoMs = schema.input() != Input.RULES
                && schema.format().timeFormat() != null
                && isStored.test(fingerprint(underAutoMs(), Set.of()));
        if (!hadAutoMs && (met.isEmpty() || !isStored.test(fingerprint(schema, Set.of())))) {
            return Optional.empty();
        }
        List<String> options = new ArrayList<>();
        if (met.contains(Ambiguity.NULL_WORD)) {
            options.add(schema.option("null") + " none");
        }
        if (met.contains(Ambiguity.KEY_WITH_POINT)) {
            options.add(schema.option("key-type") + " text");
        }
        if (met.contains(Ambiguity.SHORT_TIME)
                || (hadAutoMs
                        && !TimeParser.AUTO_MS.equalsIgnoreCase(schema.format().timeFormat()))) {
            options.add(schema.option("time-format") + " " + TimeParser.AUTO_MS);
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
                "cannot sort " + schema.location() + " in " + into.place() + " (java.io.tmpdir): " + fault.getMessage(),
                fault);
    }

    private long fingerprint(Schema readAs, Set<Ambiguity> ambiguities) {
        String options = schema.input() == Input.RULES ? "\n" : ReadingOptions.ofRecords(readAs);
        return files.fingerprint(options + ReadingOptions.of(ambiguities, readAs.format()));
    }

    private Schema underAutoMs() {
        return schema.withTimeFormat(TimeParser.AUTO_MS);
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
            current = new FileRecords(fields, files, unread.next(), this::advance);
        }
    }

    private void advance(long bytes) {
        stopIfCancelled();
        bytesSeen += bytes;
        bytesRead = bytesSeen;
    }

    private void stopIfCancelled() {
        if (cancelled || Thread.currentThread().isInterrupted()) {
            throw new CancellationException("stopped reading " + schema.location());
        }
    }
}
