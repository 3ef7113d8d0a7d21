package dev.sash.io.fetch;

import dev.sash.io.schema.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and decodes one input on a thread of its own, so that the reader never blocks. */
public abstract class SplitFetcher implements Closeable {
    private static final long EXIT_WAIT = 5_000;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    protected final Schema schema;
    protected final Signal toFetcher = new Signal();

    private final Signal toReader;
    private @Nullable Thread thread;
    private long cpuNanos;
    private volatile @Nullable Throwable failure;
    private volatile boolean closing;

    protected SplitFetcher(Schema schema, Signal toReader) {
        this.schema = schema;
        this.toReader = toReader;
    }

    /** Takes on a split. Only a fetcher of partitions takes more than one, or takes one once started. */
    public abstract Handover add(Split split);

    /** The thread's work. It ends early by an exception once the fetcher is closed. */
    protected abstract void read() throws IOException, InterruptedException;

    /** Ends a wait of the thread that an interrupt does not. */
    protected void unblock() throws IOException {}

    /** Tells the outside what a completed checkpoint covers. */
    public void commit(List<Split.Records> splits) {}

    protected final Handover newHandover(long fingerprint, long stop) {
        return new Handover(toReader, toFetcher, fingerprint, stop);
    }

    public final void start() {
        if (thread == null) {
            thread = new Thread(this::run, "sash-fetcher-" + schema.input().label());
            thread.setDaemon(true);
            thread.start();
        }
    }

    private void run() {
        try {
            read();
        } catch (Throwable e) {
            if (!closing) {
                failure = e;
                toReader.raise();
            }
        }
    }

    /** The CPU time that the thread has used since the last call, in nanoseconds. */
    public final long takeCpuNanos() {
        long before = cpuNanos;
        if (thread != null) {
            cpuNanos = Math.max(before, THREADS.getThreadCpuTime(thread.threadId())); // -1 once the thread has ended.
        }
        return cpuNanos - before;
    }

    public final void throwIfFailed() {
        Throwable cause = failure;
        if (cause != null) {
            throw Fatal.ifUsage(cause);
        }
    }

    @Override
    public void close() throws IOException {
        closing = true;
        unblock();
        if (thread != null) {
            thread.interrupt();
            try {
                thread.join(EXIT_WAIT);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
