package dev.sash.core.store;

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

/** The state of every pipeline: a {@link Slot} for each key, and a time at which each is due. */
public final class Store {
    final Agenda agenda = new Agenda();

    private final Storage storage;
    private final Function<ByteReader, @Nullable Note> noteReader;
    private final Shard[] shards;
    private final Expected expected = new Expected(this::shardOf);
    private long weight;
    private long time = Times.START;

    /** Whether a shard may have yet to be rescheduled. */
    private boolean reschedules;

    /** What a pipeline does when a slot is due. */
    @FunctionalInterface
    public interface Alarm {
        /**
         * Does what is to be done at exactly that time, which may be nothing.
         *
         * @return a later time by which the slot is due again, or {@link Times#END}
         */
        long ring(Slot slot, long time);

        /** Sees each slot that {@link #rescheduleAll} makes due. */
        default void beforeReschedule(Slot slot) {}
    }

    /** Opens what the disk holds. */
    public Store(Storage storage, Function<ByteReader, @Nullable Note> noteReader) {
        this.storage = storage;
        this.noteReader = noteReader;
        this.shards = new Shard[storage.lastShard() - storage.firstShard() + 1];
        Arrays.setAll(shards, index -> new Shard(this, storage.disk(), storage.firstShard() + index));
        for (Shard shard : shards) {
            shard.restore();
            reschedules |= shard.allDueBy != Shard.NOT_RESCHEDULED;
            keepToBudget();
        }
    }

    /** The key's slot, to be handed back to {@link #keep} before another is taken. */
    public Slot slot(String key) {
        int hash = expected.take(key);
        return shardOf(hash).slot(key, hash);
    }

    /** A slot under another name, which is stored and rescaled with the key. */
    public Slot slot(String key, String name) {
        return shardOf(KeyHash.of(key)).slot(name, KeyHash.of(name));
    }

    /** Another key's note, while a slot is in hand. Nothing is spilled, so that slot stays valid. */
    public @Nullable Note noteOf(String key) {
        int hash = KeyHash.of(key);
        Slot slot = shardOf(hash).slot(key, hash);
        if (slot.isEmpty()) {
            slot.shard.forget(slot);
        }
        return slot.note();
    }

    /** Speeds up the calls of {@link #slot(String)} that come next, for these keys in this order. */
    public void expect(List<String> keys) {
        expected.set(keys);
    }

    private Shard shardOf(int hash) {
        return shards[KeyHash.shardOf(hash, storage.allShards()) - storage.firstShard()];
    }

    /** Takes a slot back and makes it due by that time, or forgets it if it is empty. */
    public void keep(Slot slot, long due) {
        if (slot.isEmpty()) {
            slot.shard.forget(slot);
        } else {
            agenda.dueBy(slot, due);
        }
        keepToBudget();
    }

    /** Moves the time up to which slots are due. {@link #fire} rings for them. */
    public void advance(long to) {
        time = to;
    }

    /**
     * Rings for the slots that are due, in order of time, until none is left or the caller asks for a pause. A pause
     * may last through records, snapshots and restores.
     *
     * @param pauses is told how many slots have been handled since it was last asked
     * @return whether none is left
     */
    public boolean fire(Alarm alarm, IntPredicate pauses) {
        for (int at = 0; reschedules && at < shards.length; at++) {
            int slots = reschedule(shards[at], alarm);
            if (slots > 0 && pauses.test(slots)) {
                return false;
            }
        }
        reschedules = false;
        for (long due = agenda.firstDue(); isDue(due); due = agenda.firstDue()) {
            Agenda.Entry entry = agenda.takeFirst();
            Slot slot = entry instanceof Wakes wakes ? wakes.shard.wake(wakes) : (Slot) entry;
            if (slot != null) {
                keep(slot, alarm.ring(slot, due));
                if (pauses.test(1)) {
                    return !isDue(agenda.firstDue());
                }
            }
        }
        return true;
    }

    /** Rings for one key, ahead of the others, until it is no longer due. */
    public void fire(String key, Alarm alarm) {
        if (!reschedules && !isDue(agenda.firstDue())) {
            return;
        }
        reschedule(shardOf(KeyHash.of(key)), alarm);
        Slot slot = slot(key, key);
        for (long due = slot.due(); isDue(due); due = slot.due()) {
            agenda.remove(slot);
            agenda.dueBy(slot, alarm.ring(slot, due));
        }
        keep(slot, Times.END);
    }

    /** No slot has yet to ring at or before this time. */
    public long firedUpTo() {
        long due = agenda.firstDue();
        for (int at = 0; reschedules && at < shards.length; at++) {
            due = Math.min(due, shards[at].allDueBy);
        }
        return Math.min(time, due - 1);
    }

    /** Has the next {@link #fire} first make every slot due by a time for which none has rung, a shard at a time. */
    public void rescheduleAll(long due) {
        for (Shard shard : shards) {
            shard.allDueBy = Math.min(shard.allDueBy, due);
        }
        reschedules = true;
    }

    /** Returns the number of slots. */
    private int reschedule(Shard shard, Alarm alarm) {
        long due = shard.allDueBy;
        shard.allDueBy = Shard.NOT_RESCHEDULED;
        return due == Shard.NOT_RESCHEDULED ? 0 : sweep(shard, alarm::beforeReschedule, due);
    }

    private boolean isDue(long due) {
        return due <= time && due < Times.END;
    }

    /** Shows every slot, spilled or not, and then makes it due by that time. */
    public void sweep(Consumer<Slot> action, long due) {
        for (Shard shard : shards) {
            sweep(shard, action, due);
        }
    }

    private int sweep(Shard shard, Consumer<Slot> action, long due) {
        List<String> keys = shard.keys();
        for (String key : keys) {
            Slot slot = shard.slot(key, KeyHash.of(key));
            action.accept(slot);
            keep(slot, due);
        }
        return keys.size();
    }

    /** Makes the disk hold all that a restore needs. */
    public void snapshot() {
        long firstDue = agenda.firstDue();
        for (Shard shard : shards) {
            shard.snapshot(time, firstDue);
        }
    }

    /** Roughly the bytes of heap in use. */
    public long weight() {
        return weight;
    }

    public long spilledKeys() {
        return Arrays.stream(shards).mapToLong(Shard::spilledKeys).sum();
    }

    private void keepToBudget() {
        while (isOverBudget()) {
            Collections.max(Arrays.asList(shards), Comparator.comparingLong(Shard::weight))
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
    Note readNote(ByteReader in) {
        return noteReader.apply(in);
    }
}
