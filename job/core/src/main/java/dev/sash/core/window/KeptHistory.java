package dev.sash.core.window;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.value.Times;

/**
 * From when a history is complete. Events are dropped once they are {@code retention} behind the clock, so a retention
 * that has been raised is not covered at once.
 *
 * @param droppedBefore where the history began when the retention last grew
 * @param shortest the least that was kept before that. It bounds what is dropped for timers that are still behind
 */
record KeptHistory(long retention, long droppedBefore, long shortest) {
    static final long NOTHING_DROPPED = Times.START;

    static KeptHistory of(long retention) {
        return new KeptHistory(retention, NOTHING_DROPPED, retention);
    }

    /** No event from this time on has been dropped by {@code now}. */
    long since(long now) {
        return Math.max(now - retention, Math.min(droppedBefore, now - shortest));
    }

    /**
     * Raises the retention.
     *
     * @param completeSince where the history begins at the clock's time
     * @param firedUpTo no earlier time will be asked for
     */
    KeptHistory grown(long longer, long completeSince, long firedUpTo) {
        long covered = Math.min(retention, Math.max(shortest, firedUpTo - droppedBefore));
        return new KeptHistory(longer, completeSince, covered);
    }

    KeptHistory shrunk(long shorter) {
        return new KeptHistory(shorter, droppedBefore, Math.min(shortest, shorter));
    }

    void writeTo(ByteWriter out) {
        out.writeCount(retention);
        out.writeLong(droppedBefore);
        out.writeCount(shortest);
    }

    static KeptHistory readFrom(ByteReader in) {
        return new KeptHistory(in.readCount(), in.readLong(), in.readCount());
    }
}
