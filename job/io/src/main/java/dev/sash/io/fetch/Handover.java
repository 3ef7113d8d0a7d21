package dev.sash.io.fetch;

import dev.sash.api.types.Batch;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** All that a fetcher's thread and the reader share about one partition: its chunks, and what is known of its end. */
public final class Handover {
    /** The weight that a fetcher queues before it waits for the reader. */
    public static final int CAPACITY = 8 * Batch.FULL;

    /** The partition held nothing from {@code position} on at the wall time {@code asOf}. */
    public record End(long position, long asOf) {
        public static final End UNKNOWN = new End(Long.MAX_VALUE, 0);
    }

    private final Signal toReader;
    private final Signal toFetcher;
    private final Queue<Chunk> chunks = new ConcurrentLinkedQueue<>();
    private final AtomicInteger weight = new AtomicInteger();

    private volatile End end = End.UNKNOWN;
    private volatile long fingerprint;
    private volatile long stop;
    private volatile boolean drained;
    private volatile boolean closed;
    private volatile boolean heldBack;

    Handover(Signal toReader, Signal toFetcher, long fingerprint, long stop) {
        this.toReader = toReader;
        this.toFetcher = toFetcher;
        this.fingerprint = fingerprint;
        this.stop = stop;
    }

    // The fetcher's side.

    void add(Chunk chunk) {
        weight.addAndGet(chunk.weight());
        chunks.add(chunk);
        toReader.raise();
    }

    public int weight() {
        return weight.get();
    }

    public boolean isFull() {
        return weight.get() >= CAPACITY;
    }

    public void awaitRoom() throws InterruptedException {
        for (toFetcher.lower(); isFull(); toFetcher.lower()) {
            toFetcher.await();
        }
    }

    public boolean isHeldBack() {
        return heldBack;
    }

    public void setEnd(long position, long asOf) {
        end = new End(position, asOf);
    }

    public void setFingerprint(long value) {
        fingerprint = value;
    }

    public void setStop(long position) {
        stop = position;
    }

    /** Says whether the fetcher has added all that can be read at the moment. */
    public void setDrained(boolean value) {
        drained = value;
    }

    /** No chunk will follow. */
    public void close() {
        closed = true;
        toReader.raise();
    }

    public boolean isClosed() {
        return closed;
    }

    // The reader's side.

    public @Nullable Chunk take() {
        Chunk chunk = chunks.poll();
        if (chunk != null) {
            int left = weight.addAndGet(-chunk.weight());
            if (left < CAPACITY / 2) {
                toFetcher.raise();
            }
        }
        return chunk;
    }

    public boolean hasChunk() {
        return !chunks.isEmpty();
    }

    public boolean hasEnded() {
        return closed && chunks.isEmpty();
    }

    /** Whether there is more to read now, as opposed to when more is written or committed. */
    public boolean hasBacklog() {
        return !(drained || closed) || hasChunk();
    }

    /** Says whether the reader leaves this handover alone until others have caught up. */
    public void setHeldBack(boolean value) {
        if (heldBack != value) {
            heldBack = value;
            toFetcher.raise();
        }
    }

    public End end() {
        return end;
    }

    public long fingerprint() {
        return fingerprint;
    }

    public long stop() {
        return stop;
    }
}
