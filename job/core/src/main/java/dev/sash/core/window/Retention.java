package dev.sash.core.window;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.compute.Computation;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.state.KeyState;
import dev.sash.core.state.Series;
import dev.sash.core.state.Storage;
import dev.sash.core.state.Store;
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
    private final int firstKeyGroup;

    /** What all keys keep, for each key group: after a restore, key groups come from subtasks that had dropped more or less. */
    private final KeptHistory[] byKeyGroup;

    private WindowSpec spec;
    private long everyKey;
    private boolean anyKeyKeepsMore;
    private long droppedInVersion1 = KeptHistory.NOTHING_DROPPED;

    Retention(WindowSpec spec, long margin, Storage storage, Store store) {
        this.spec = spec;
        this.store = store;
        this.margin = margin;
        everyKey = neededFor(0);
        firstKeyGroup = storage.firstKeyGroup();
        byKeyGroup = new KeptHistory[storage.lastKeyGroup() - firstKeyGroup + 1];
        Arrays.fill(byKeyGroup, KeptHistory.of(everyKey));
    }

    /** Drops the records that are so far behind that time, if their expiry has come, and returns the next expiry. */
    static long expire(KeyState state, Series series, long time, long retention) {
        if (Computation.expiry(state.first(series), retention) <= time) {
            state.dropBefore(series, time - retention);
        }
        return Computation.expiry(state.first(series), retention);
    }

    /** What every key keeps. */
    long forEveryKey() {
        return everyKey;
    }

    long everyKeySince(KeyState state, long now) {
        return ofKeyGroup(state).since(now);
    }

    /** The longest window that {@link #forEveryKey} serves. */
    long everyKeyWindow() {
        return everyKey - margin;
    }

    long defaultWindow() {
        return spec.maxWindow();
    }

    long of(KeyState state) {
        return of(WindowMetadata.of(state));
    }

    /** For a key whose state the caller does not have. */
    long of(String key) {
        return anyKeyKeepsMore && store.metadataOf(key) instanceof WindowMetadata metadata ? of(metadata) : everyKey;
    }

    private long of(WindowMetadata metadata) {
        KeptHistory own = metadata.history();
        return own == null ? everyKey : Math.max(everyKey, own.retention());
    }

    /** The key's history is complete from this time on. Older events may linger, and no row counts them. */
    long since(KeyState state, long now) {
        KeptHistory own = WindowMetadata.of(state).history();
        return own == null ? everyKeySince(state, now) : Math.min(everyKeySince(state, now), own.since(now));
    }

    /** Serves the longest {@code *} rule. */
    void fitEveryKey(long window, long clock, boolean mayShrink) {
        everyKey = mayShrink ? neededFor(window) : Math.max(everyKey, neededFor(window));
        long firedUpTo = store.firedUpTo();
        Arrays.setAll(
                byKeyGroup,
                at -> everyKey > byKeyGroup[at].retention()
                        ? byKeyGroup[at].grown(everyKey, byKeyGroup[at].since(clock), firedUpTo)
                        : byKeyGroup[at].shrunk(everyKey));
    }

    /** Serves a new rule of the key's own. */
    void grow(KeyState state, long window, long clock) {
        KeptHistory own = WindowMetadata.of(state).history();
        long needed = neededFor(window);
        if (needed > (own == null ? neededFor(0) : own.retention())) {
            anyKeyKeepsMore = true;
            KeptHistory before = own == null ? ofKeyGroup(state) : own;
            WindowMetadata.setHistory(state, before.grown(needed, since(state, clock), store.firedUpTo()));
        }
    }

    /** Gives up what the key's longest rule no longer needs. For a key with a history of its own. */
    void shrink(KeyState state, KeptHistory own, long window, long now) {
        long needed = neededFor(window);
        @Nullable KeptHistory kept = needed < own.retention() ? own.shrunk(needed) : own;
        if (needed == neededFor(0) && kept.since(now) >= everyKeySince(state, now)) {
            kept = null;
        }
        if (!own.equals(kept)) {
            WindowMetadata.setHistory(state, kept);
        }
    }

    private KeptHistory ofKeyGroup(KeyState state) {
        return byKeyGroup[state.keyGroupNumber() - firstKeyGroup];
    }

    private long neededFor(long window) {
        return (spec.maxWindowGiven() ? spec.maxWindow() : Math.max(spec.maxWindow(), window)) + margin;
    }

    void writeTo(ByteWriter out) {
        out.writeBoolean(anyKeyKeepsMore);
        out.writeCount(firstKeyGroup);
        out.writeCount(byKeyGroup.length);
        for (KeptHistory history : byKeyGroup) {
            history.writeTo(out);
        }
    }

    /** Merges one subtask's histories, with the clock at which it stopped. {@link #fitEveryKey} follows. */
    void merge(ByteReader in, long clock) {
        if (in.version() == 1) {
            // It stored no retention, but the least and the most that the subtask's keys had dropped.
            long least = in.readLong();
            long most = in.readLong();
            droppedInVersion1 = Math.max(droppedInVersion1, Math.max(least, most));
            long retention = Math.max(0, clock - droppedInVersion1);
            Arrays.fill(byKeyGroup, new KeptHistory(retention, droppedInVersion1, retention));
            return;
        }
        anyKeyKeepsMore |= in.readBoolean();
        int at = in.readSize() - firstKeyGroup;
        for (int left = in.readSize(); left > 0; left--, at++) {
            KeptHistory stored = KeptHistory.readFrom(in);
            if (at >= 0 && at < byKeyGroup.length) {
                byKeyGroup[at] = stored;
                everyKey = Math.max(everyKey, stored.retention());
            }
        }
    }

    /** Only an explicit {@code --max-window} shortens a stored default. */
    void coverStoredDefault(long window) {
        spec = spec.covering(window);
    }
}
