package dev.sash.core.store;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A hash table that chains through its slots. Unlike a HashMap it adds no object to a key, and can be read ahead. */
final class Slots {
    private static final int SMALLEST = 16;

    private @Nullable Slot[] chains = new Slot[SMALLEST];
    private int size;

    @Nullable
    Slot chain(int hash) {
        return chains[hash & (chains.length - 1)];
    }

    @Nullable
    Slot get(String key, int hash) {
        Slot slot = chain(hash);
        while (slot != null && !(slot.hash == hash && slot.hasKey(key))) {
            slot = slot.nextInChain;
        }
        return slot;
    }

    void add(Slot slot) {
        if (++size > chains.length / 2) {
            resize(chains.length * 2);
        }
        link(slot);
    }

    void remove(Slot slot) {
        Slot before = null;
        for (Slot other = chain(slot.hash); other != null && other != slot; other = other.nextInChain) {
            before = other;
        }
        if (before == null) {
            chains[slot.hash & (chains.length - 1)] = slot.nextInChain;
        } else {
            before.nextInChain = slot.nextInChain;
        }
        // A dead slot in the old generation would keep its younger neighbour alive.
        slot.nextInChain = null;
        size--;
    }

    /** Not done at each removal, since a window join empties the table and fills it again. */
    void shrink() {
        if (size < chains.length / 64 && chains.length > SMALLEST) {
            resize(Math.max(SMALLEST, chains.length / 4));
        }
    }

    List<Slot> all() {
        List<Slot> all = new ArrayList<>(size);
        for (Slot first : chains) {
            for (Slot slot = first; slot != null; slot = slot.nextInChain) {
                all.add(slot);
            }
        }
        return all;
    }

    private void resize(int length) {
        List<Slot> all = all();
        chains = new Slot[length];
        all.forEach(this::link);
    }

    private void link(Slot slot) {
        slot.nextInChain = chain(slot.hash);
        chains[slot.hash & (chains.length - 1)] = slot;
    }
}
