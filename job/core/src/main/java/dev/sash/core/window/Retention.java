package dev.sash.core.window;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.store.Slot;
import dev.sash.core.store.Storage;
import dev.sash.core.store.Store;
import dev.sash.core.value.Times;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How much history each key keeps: the default, or what its longest rule needs if that is more. An explicit {@code
 * --max-window} is both the least and the most.
 *
 * <p>A retention grows as soon as a rule needs it, and shrinks only as the clock moves. So rules that are read again
 * after a restore, old ones included, cost no history.
 */
final class Retention {
    /** What is kept beyond a window's length. */
    private final long margin;

    private final Store store;
    private final int firstShard;

    /** What all keys keep, for each shard: after a restore, shards come from subtasks that had dropped more or less. */
    private final KeptHistory[] byShard;

    private WindowSpec spec;
    private long common;
    private boolean anyKeyKeepsMore;
    private long droppedInVersion1 = Times.START;

    Retention(WindowSpec spec, long grace, Storage storage, Store store) {
        this.spec = spec;
        this.store = store;
        margin = grace + spec.edges().slack();
        common = neededFor(0);
        firstShard = storage.firstShard();
        byShard = new KeptHistory[storage.lastShard() - firstShard + 1];
        Arrays.fill(byShard, KeptHistory.of(common));
    }

    /** What every key keeps. */
    long common() {
        return common;
    }

    long commonSince(Slot slot, long now) {
        return ofShard(slot).since(now);
    }

    /** The longest window that {@link #common} serves. */
    long commonWindow() {
        return common - margin;
    }

    long defaultWindow() {
        return spec.maxWindow();
    }

    long of(Slot slot) {
        return of(KeyNote.of(slot));
    }

    /** For a key whose slot is not in hand. */
    long of(String key) {
        return anyKeyKeepsMore && store.noteOf(key) instanceof KeyNote note ? of(note) : common;
    }

    private long of(KeyNote note) {
        KeptHistory own = note.history();
        return own == null ? common : Math.max(common, own.retention());
    }

    /** The key's history is whole from this time on. Older events may linger, and no row counts them. */
    long since(Slot slot, long now) {
        KeptHistory own = KeyNote.of(slot).history();
        return own == null ? commonSince(slot, now) : Math.min(commonSince(slot, now), own.since(now));
    }

    /** Serves the longest {@code *} rule. */
    void fitCommon(long window, long clock, boolean mayShrink) {
        common = mayShrink ? neededFor(window) : Math.max(common, neededFor(window));
        long firedUpTo = store.firedUpTo();
        Arrays.setAll(
                byShard,
                at -> common > byShard[at].retention()
                        ? byShard[at].grown(common, byShard[at].since(clock), firedUpTo)
                        : byShard[at].shrunk(common));
    }

    /** Serves a new rule of the key's own. */
    void grow(Slot slot, long window, long clock) {
        KeptHistory own = KeyNote.of(slot).history();
        long needed = neededFor(window);
        if (needed > (own == null ? neededFor(0) : own.retention())) {
            anyKeyKeepsMore = true;
            KeptHistory before = own == null ? ofShard(slot) : own;
            KeyNote.setHistory(slot, before.grown(needed, since(slot, clock), store.firedUpTo()));
        }
    }

    /** Gives up what the key's longest rule no longer needs. For a key with a history of its own. */
    void shrink(Slot slot, KeptHistory own, long window, long now) {
        long needed = neededFor(window);
        @Nullable KeptHistory kept = needed < own.retention() ? own.shrunk(needed) : own;
        if (needed == neededFor(0) && kept.since(now) >= commonSince(slot, now)) {
            kept = null;
        }
        if (!own.equals(kept)) {
            KeyNote.setHistory(slot, kept);
        }
    }

    private KeptHistory ofShard(Slot slot) {
        return byShard[slot.shardNumber() - firstShard];
    }

    private long neededFor(long window) {
        return (spec.maxWindowGiven() ? spec.maxWindow() : Math.max(spec.maxWindow(), window)) + margin;
    }

    void writeTo(ByteWriter out) {
        out.writeBoolean(anyKeyKeepsMore);
        out.writeCount(firstShard);
        out.writeCount(byShard.length);
        for (KeptHistory history : byShard) {
            history.writeTo(out);
        }
    }

    /** Takes in one subtask's histories, with the clock at which it stopped. {@link #fitCommon} follows. */
    void merge(ByteReader in, long clock) {
        if (in.version() == 1) {
            // It stored no retention, but the least and the most that the subtask's keys had dropped.
            droppedInVersion1 = Math.max(droppedInVersion1, Math.max(in.readLong(), in.readLong()));
            long retention = Math.max(0, clock - droppedInVersion1);
            Arrays.fill(byShard, new KeptHistory(retention, droppedInVersion1, retention));
            return;
        }
        anyKeyKeepsMore |= in.readBoolean();
        int at = in.readSize() - firstShard;
        for (int left = in.readSize(); left > 0; left--, at++) {
            KeptHistory stored = KeptHistory.readFrom(in);
            if (at >= 0 && at < byShard.length) {
                byShard[at] = stored;
                common = Math.max(common, stored.retention());
            }
        }
    }

    /** Only an explicit {@code --max-window} shortens a stored default. */
    void coverStoredDefault(long window) {
        spec = spec.covering(window);
    }
}
