package dev.sash.io.connector.file;

import com.fasterxml.sort.DataReader;
import com.fasterxml.sort.DataReaderFactory;
import com.fasterxml.sort.DataWriter;
import com.fasterxml.sort.DataWriterFactory;
import com.fasterxml.sort.IterableSorterException;
import com.fasterxml.sort.IteratingSorter;
import com.fasterxml.sort.Merger;
import com.fasterxml.sort.SortConfig;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.record.Item;
import dev.sash.core.record.ItemCodec;
import dev.sash.core.value.Times;
import dev.sash.io.connector.file.SortFile.Entry;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Puts items in time order, in bounded memory. Each {@link SortBlock} is sorted as it is read. Only the
 * stragglers, which then still come after a later record, are sorted on disk; the rest are spooled and merged with them.
 *
 * <p>Items of one time keep their order: the sort is stable, a merge prefers its first input, and a
 * straggler comes after every spooled record of its time.
 */
public final class TimeOrder implements AutoCloseable {
    private static final long MOST_MEMORY = 64L << 20;
    private static final int SHARE_OF_HEAP = 24;
    private static final int RUNS_IN_A_MERGE = 64;
    private static final int BLOCKS_IN_MEMORY = 8;
    private static final Comparator<Entry> BY_TIME = (first, second) -> Long.compare(first.time, second.time);

    private final Path place;
    private final long memory;
    private final ItemCodec codec = new ItemCodec();
    private final List<DataReader<Entry>> sources = new ArrayList<>();
    private @Nullable File folder;
    private @Nullable IteratingSorter<Entry> sorter;
    private @Nullable DataReader<Entry> merged;

    /** Temporary files go in a folder of their own in {@code place}. */
    TimeOrder(Path place, long memory) {
        this.place = place;
        this.memory = memory;
    }

    /** Small, since both sides of a join may sort at once, beside the job's state. */
    static long heapShare() {
        return Math.min(MOST_MEMORY, Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP);
    }

    Path place() {
        return place;
    }

    /** Takes in all the items, up to the first null. The check runs often, and may throw to end the sort. */
    void sort(Supplier<@Nullable Item> items, Runnable check) throws IOException {
        File own = Files.createTempDirectory(place, "sash-sort-").toFile();
        folder = own;
        File timeless = new File(own, "timeless");
        File inOrder = new File(own, "in-order");
        sorter = sorter(own, check);
        Iterator<Entry> stragglers;
        try (SortFile.Writer first = new SortFile.Writer(new FileOutputStream(timeless), check);
                SortFile.Writer spool = new SortFile.Writer(new FileOutputStream(inOrder), check)) {
            stragglers = sorter.sort(new Stragglers(items, first, spool));
        }
        sources.add(new SortFile.Reader(new FileInputStream(timeless)));
        sources.add(new SortFile.Reader(new FileInputStream(inOrder)));
        sources.add(new SortFile.Entries() {
            @Override
            public @Nullable Entry readNext() throws IOException {
                try {
                    return stragglers.hasNext() ? stragglers.next() : null;
                } catch (IterableSorterException e) {
                    throw new IOException(e);
                }
            }
        });
        merged = Merger.mergedReader(BY_TIME, sources);
        // All that is still needed is open, so from here on even a killed process leaves nothing behind.
        FileUtils.deleteDirectoryQuietly(own);
    }

    @Nullable
    Item next() throws IOException {
        Entry entry = merged == null ? null : merged.readNext();
        return entry == null ? null : codec.read(new ByteReader(entry.bytes, entry.offset));
    }

    @Override
    public void close() {
        try {
            for (DataReader<Entry> source : sources) {
                source.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            if (sorter != null) {
                sorter.close();
            }
            FileUtils.deleteDirectoryQuietly(folder);
        }
    }

    private IteratingSorter<Entry> sorter(File own, Runnable check) {
        SortConfig config = new SortConfig(new SortConfig(), RUNS_IN_A_MERGE) {}.withMaxMemoryUsage(memory)
                .withTempFileProvider(() -> File.createTempFile("run", null, own));
        DataReaderFactory<Entry> readers = new DataReaderFactory<>() {
            @Override
            public DataReader<Entry> constructReader(InputStream in) {
                return new SortFile.Reader(in);
            }
        };
        DataWriterFactory<Entry> writers = new DataWriterFactory<>() {
            @Override
            public DataWriter<Entry> constructWriter(OutputStream out) {
                return new SortFile.Writer(out, check);
            }
        };
        return new IteratingSorter<>(config, readers, writers, BY_TIME);
    }

    /** Gives the sorter the records that are out of order, and writes the other items to disk on the way. */
    private final class Stragglers extends SortFile.Entries {
        private final Supplier<@Nullable Item> items;
        private final SortFile.Writer timeless;
        private final SortFile.Writer inOrder;
        private final SortBlock block = new SortBlock(memory / BLOCKS_IN_MEMORY);
        private long newest = Times.START;

        Stragglers(Supplier<@Nullable Item> items, SortFile.Writer timeless, SortFile.Writer inOrder) {
            this.items = items;
            this.timeless = timeless;
            this.inOrder = inOrder;
        }

        @Override
        public @Nullable Entry readNext() throws IOException {
            while (block.hasNext() || block.fill(items)) {
                Entry entry = block.next();
                if (entry.time == SortBlock.TIMELESS) {
                    timeless.writeEntry(entry);
                } else if (entry.time >= newest) {
                    newest = entry.time;
                    inOrder.writeEntry(entry);
                } else {
                    return entry.copy();
                }
            }
            return null;
        }
    }
}
