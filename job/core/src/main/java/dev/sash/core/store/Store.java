package dev.sash.core.store;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.value.Times;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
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

    /** What a pipeline does when a slot is due. */
    @FunctionalInterface
    public interface Alarm {
        /**
         * Does what is to be done at exactly that time, which may be nothing.
         *
         * @return a later time by which the slot is due again, or {@link Times#END}
         */
        long ring(Slot slot, long time);
    }

    /** Opens what the disk holds. */
    public Store(Storage storage, Function<ByteReader, @Nullable Note> noteReader) {
        this.storage = storage;
        this.noteReader = noteReader;
        this.shards = new Shard[storage.lastShard() - storage.firstShard() + 1];
        Arrays.setAll(shards, index -> new Shard(this, storage.disk(), storage.firstShard() + index));
        for (Shard shard : shards) {
            shard.restore();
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

    /** Rings for each slot that is due by that time, in order of time. */
    public void advance(long to, Alarm alarm) {
        time = to;
        for (long due = agenda.firstDue(); due <= to && due < Times.END; due = agenda.firstDue()) {
            Agenda.Entry entry = agenda.takeFirst();
            Slot slot = entry instanceof Wakes wakes ? wakes.shard.wake(wakes) : (Slot) entry;
            if (slot != null) {
                keep(slot, alarm.ring(slot, due));
            }
        }
    }

    /** Shows every slot, spilled or not, and then makes it due by that time. */
    public void sweep(Consumer<Slot> action, long due) {
        for (Shard shard : shards) {
            for (String key : shard.keys()) {
                Slot slot = shard.slot(key, KeyHash.of(key));
                action.accept(slot);
                keep(slot, due);
            }
        }
    }

    /** Makes the disk hold all that a restore needs. */
    public void snapshot() {
        for (Shard shard : shards) {
            shard.snapshot(time);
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
