package dev.sash.core.state;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.value.Times;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The state of every pipeline: a {@link KeyState} and an event-time timer for each key. */
public final class Store {
    final TimerQueue timers = new TimerQueue();

    private final Storage storage;
    private final Function<ByteReader, @Nullable KeyMetadata> metadataReader;
    private final KeyGroupState[] keyGroups;
    private final Expected expected = new Expected(this::keyGroupOf);
    private long weight;
    private long time = Times.START;

    /** Whether a key group may have yet to be rescheduled. */
    private boolean reschedules;

    /** What a pipeline does when a key's timer fires. */
    @FunctionalInterface
    public interface TimerHandler {
        /**
         * Does the work of exactly that time. A timer may fire early, and there is then none.
         *
         * @return the time of the key's next timer, which is later, or {@link Times#END} for none
         */
        long onTimer(KeyState state, long time);

        /** Sees each key whose timer {@link #rescheduleAll} brings forward. */
        default void beforeReschedule(KeyState state) {}
    }

    /** Opens what the tables hold. */
    public Store(Storage storage, Function<ByteReader, @Nullable KeyMetadata> metadataReader) {
        this.storage = storage;
        this.metadataReader = metadataReader;
        this.keyGroups = new KeyGroupState[storage.lastKeyGroup() - storage.firstKeyGroup() + 1];
        Arrays.setAll(keyGroups, index -> new KeyGroupState(this, storage.tables(), storage.firstKeyGroup() + index));
        for (KeyGroupState keyGroup : keyGroups) {
            keyGroup.restore();
            reschedules |= keyGroup.allDueBy != KeyGroupState.NOT_RESCHEDULED;
            keepToBudget();
        }
    }

    /** The key's state, to be handed back to {@link #keep} before another is taken. */
    public KeyState state(String key) {
        int hash = expected.take(key);
        return keyGroupOf(hash).state(key, hash);
    }

    /** A state under another name, which is stored and rescaled with the key. */
    public KeyState state(String key, String name) {
        return keyGroupOf(KeyHash.of(key)).state(name, KeyHash.of(name));
    }

    /** Another key's metadata. Nothing is spilled, so a state that the caller has stays valid. */
    public @Nullable KeyMetadata metadataOf(String key) {
        int hash = KeyHash.of(key);
        KeyState state = keyGroupOf(hash).state(key, hash);
        if (state.isEmpty()) {
            state.keyGroup.forget(state);
        }
        return state.metadata();
    }

    /** Speeds up the calls of {@link #state(String)} that come next, for these keys in this order. */
    public void expect(List<String> keys) {
        expected.set(keys);
    }

    private KeyGroupState keyGroupOf(int hash) {
        return keyGroups[KeyHash.keyGroupOf(hash, storage.allKeyGroups()) - storage.firstKeyGroup()];
    }

    /** Takes a key's state back and brings its timer forward to that time, or forgets the key if it is empty. */
    public void keep(KeyState state, long due) {
        if (state.isEmpty()) {
            state.keyGroup.forget(state);
        } else {
            timers.dueBy(state, due);
        }
        keepToBudget();
    }

    /** Moves the time up to which timers are due. {@link #fire} fires them. */
    public void advance(long to) {
        time = to;
    }

    /**
     * Fires the timers that are due, in order of time, until none is left or the caller asks for a pause. A pause may
     * last through records, snapshots and restores.
     *
     * @param pauses is told how many keys have been handled since it was last asked
     * @return whether none is left
     */
    public boolean fire(TimerHandler handler, IntPredicate pauses) {
        for (int at = 0; reschedules && at < keyGroups.length; at++) {
            int states = reschedule(keyGroups[at], handler);
            if (states > 0 && pauses.test(states)) {
                return false;
            }
        }
        reschedules = false;
        for (long due = timers.firstDue(); isDue(due); due = timers.firstDue()) {
            TimerQueue.Entry entry = timers.takeFirst();
            KeyState state = entry instanceof SpilledTimers spilledTimers
                    ? spilledTimers.keyGroup.loadNextDue(spilledTimers)
                    : (KeyState) entry;
            if (state != null) {
                keep(state, handler.onTimer(state, due));
                if (pauses.test(1)) {
                    return !isDue(timers.firstDue());
                }
            }
        }
        return true;
    }

    /** Fires one key's due timers, ahead of the other keys'. */
    public void fire(String key, TimerHandler handler) {
        if (!reschedules && !isDue(timers.firstDue())) {
            return;
        }
        reschedule(keyGroupOf(KeyHash.of(key)), handler);
        KeyState state = state(key, key);
        for (long due = state.due(); isDue(due); due = state.due()) {
            timers.remove(state);
            timers.dueBy(state, handler.onTimer(state, due));
        }
        keep(state, Times.END);
    }

    /** Every timer up to this time has fired. */
    public long firedUpTo() {
        long due = timers.firstDue();
        for (int at = 0; reschedules && at < keyGroups.length; at++) {
            due = Math.min(due, keyGroups[at].allDueBy);
        }
        return Math.min(time, due - 1);
    }

    /** Has the next {@link #fire} first bring every key's timer forward, a key group at a time. No timer of that time may have fired. */
    public void rescheduleAll(long due) {
        for (KeyGroupState keyGroup : keyGroups) {
            keyGroup.allDueBy = Math.min(keyGroup.allDueBy, due);
        }
        reschedules = true;
    }

    /** Returns the number of keys. */
    private int reschedule(KeyGroupState keyGroup, TimerHandler handler) {
        long due = keyGroup.allDueBy;
        keyGroup.allDueBy = KeyGroupState.NOT_RESCHEDULED;
        return due == KeyGroupState.NOT_RESCHEDULED ? 0 : sweep(keyGroup, handler::beforeReschedule, due);
    }

    private boolean isDue(long due) {
        return due <= time && due < Times.END;
    }

    /** Shows every key, spilled or not, and then brings its timer forward to that time. */
    public void sweep(Consumer<KeyState> action, long due) {
        for (KeyGroupState keyGroup : keyGroups) {
            sweep(keyGroup, action, due);
        }
    }

    private int sweep(KeyGroupState keyGroup, Consumer<KeyState> action, long due) {
        List<String> keys = keyGroup.keys();
        for (String key : keys) {
            KeyState state = keyGroup.state(key, KeyHash.of(key));
            action.accept(state);
            keep(state, due);
        }
        return keys.size();
    }

    /** Writes to the tables all that a restore needs. */
    public void snapshot() {
        long firstDue = timers.firstDue();
        for (KeyGroupState keyGroup : keyGroups) {
            keyGroup.snapshot(time, firstDue);
        }
    }

    /** Roughly the bytes of heap in use. */
    public long weight() {
        return weight;
    }

    public long spilledKeys() {
        return Arrays.stream(keyGroups).mapToLong(KeyGroupState::spilledKeys).sum();
    }

    private void keepToBudget() {
        while (isOverBudget()) {
            Collections.max(Arrays.asList(keyGroups), Comparator.comparingLong(KeyGroupState::weight))
                    .spill();
        }
    }

    /** How far it has advanced, or is advancing. */
    long time() {
        return time;
    }

    boolean isOverBudget() {
        return weight > storage.budget();
    }

    void charge(long more) {
        weight += more;
    }

    @Nullable
    KeyMetadata readMetadata(ByteReader in) {
        return metadataReader.apply(in);
    }
}
