package dev.sash.core.state;

import dev.sash.core.aggregate.Aggregator;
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
    /** As a timer's time, this and any later one mean that there is no timer. */
    public static final long NO_TIMER = Times.END;

    final TimerQueue timers = new TimerQueue();
    final Function<ByteReader, @Nullable KeyMetadata> metadataReader;
    final List<Aggregator> aggregators;

    private final Storage storage;
    private final KeyGroupState[] keyGroups;
    private final UpcomingKeys upcoming = new UpcomingKeys(this::keyGroupOf);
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
         * @return the time of the key's next timer, which is later, or {@link #NO_TIMER} for none
         */
        long onTimer(KeyState state, long time);

        /** Sees each key whose timer {@link #rescheduleAll} brings forward. */
        default void beforeReschedule(KeyState state) {}
    }

    /** Opens what the tables hold. Stored totals keep the accumulators of these aggregators and of the registered ones. */
    public Store(
            Storage storage, Function<ByteReader, @Nullable KeyMetadata> metadataReader, List<Aggregator> aggregators) {
        this.storage = storage;
        this.metadataReader = metadataReader;
        this.aggregators = aggregators;
        this.keyGroups = new KeyGroupState[storage.lastKeyGroup() - storage.firstKeyGroup() + 1];
        Arrays.setAll(keyGroups, index -> new KeyGroupState(this, storage.tables(), storage.firstKeyGroup() + index));
        for (KeyGroupState keyGroup : keyGroups) {
            keyGroup.restore();
            reschedules |= keyGroup.rescheduleTo != KeyGroupState.NOT_RESCHEDULED;
            spillToBudget();
        }
    }

    /** The key's state, to be passed to {@link #release} before another is acquired. */
    public KeyState acquire(String key) {
        int hash = upcoming.take(key);
        return keyGroupOf(hash).state(key, hash);
    }

    /** A state under another name, which is stored and rescaled with the key. */
    public KeyState acquire(String key, String name) {
        return keyGroupOf(KeyHash.of(key)).state(name, KeyHash.of(name));
    }

    /** Another key's metadata. Nothing is spilled, so a state that the caller has stays valid. */
    public @Nullable KeyMetadata metadataOf(String key) {
        int hash = KeyHash.of(key);
        KeyState state = keyGroupOf(hash).state(key, hash);
        if (state.isEmpty()) {
            state.keyGroup.removeKey(state);
        }
        return state.metadata();
    }

    /** Speeds up the calls of {@link #acquire(String)} that come next, for these keys in this order. */
    public void expect(List<String> keys) {
        upcoming.set(keys);
    }

    private KeyGroupState keyGroupOf(int hash) {
        return keyGroups[KeyHash.keyGroupOf(hash, storage.allKeyGroups()) - storage.firstKeyGroup()];
    }

    /** Brings the key's timer forward to that time, or removes the key if it is empty. It may spill any key. */
    public void release(KeyState state, long due) {
        if (state.isEmpty()) {
            state.keyGroup.removeKey(state);
        } else {
            timers.setIfEarlier(state, due);
        }
        spillToBudget();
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
                release(state, handler.onTimer(state, due));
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
        KeyState state = acquire(key, key);
        for (long due = state.due(); isDue(due); due = state.due()) {
            timers.remove(state);
            timers.setIfEarlier(state, handler.onTimer(state, due));
        }
        release(state, NO_TIMER);
    }

    /** Every timer up to this time has fired. */
    public long firedUpTo() {
        long due = timers.firstDue();
        for (int at = 0; reschedules && at < keyGroups.length; at++) {
            due = Math.min(due, keyGroups[at].rescheduleTo);
        }
        return Math.min(time, due - 1);
    }

    /** The next {@link #fire} first brings every key's timer forward to that time, which must be after {@link #firedUpTo}. */
    public void rescheduleAll(long due) {
        for (KeyGroupState keyGroup : keyGroups) {
            keyGroup.rescheduleTo = Math.min(keyGroup.rescheduleTo, due);
        }
        reschedules = true;
    }

    /** Returns the number of keys. */
    private int reschedule(KeyGroupState keyGroup, TimerHandler handler) {
        long due = keyGroup.rescheduleTo;
        keyGroup.rescheduleTo = KeyGroupState.NOT_RESCHEDULED;
        return due == KeyGroupState.NOT_RESCHEDULED ? 0 : forEachKey(keyGroup, handler::beforeReschedule, due);
    }

    private boolean isDue(long due) {
        return due <= time && due < NO_TIMER;
    }

    /** Visits every key, spilled or not. */
    public void forEachKey(Consumer<KeyState> action) {
        for (KeyGroupState keyGroup : keyGroups) {
            forEachKey(keyGroup, action, NO_TIMER);
        }
    }

    private int forEachKey(KeyGroupState keyGroup, Consumer<KeyState> action, long due) {
        List<String> keys = keyGroup.keys();
        for (String key : keys) {
            KeyState state = keyGroup.state(key, KeyHash.of(key));
            action.accept(state);
            release(state, due);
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

    private void spillToBudget() {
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

    void addWeight(long more) {
        weight += more;
    }
}
