package dev.sash.core.state;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A hash table that chains through the states. Unlike a HashMap it adds no object to a key, and can be prefetched. */
final class KeyStateMap {
    private static final int SMALLEST = 16;

    private @Nullable KeyState[] chains = new KeyState[SMALLEST];
    private int size;

    @Nullable
    KeyState chain(int hash) {
        return chains[hash & (chains.length - 1)];
    }

    @Nullable
    KeyState get(String key, int hash) {
        KeyState state = chain(hash);
        while (state != null && !(state.hash == hash && state.hasKey(key))) {
            state = state.nextInChain;
        }
        return state;
    }

    void add(KeyState state) {
        if (++size > chains.length / 2) {
            resize(chains.length * 2);
        }
        link(state);
    }

    void remove(KeyState state) {
        KeyState before = null;
        for (KeyState other = chain(state.hash); other != null && other != state; other = other.nextInChain) {
            before = other;
        }
        if (before == null) {
            chains[state.hash & (chains.length - 1)] = state.nextInChain;
        } else {
            before.nextInChain = state.nextInChain;
        }
        // A dead state in the old generation would keep its younger neighbour alive.
        state.nextInChain = null;
        size--;
    }

    /** Not done at each removal, since a window join empties the table and fills it again. */
    void shrink() {
        if (size < chains.length / 64 && chains.length > SMALLEST) {
            resize(Math.max(SMALLEST, chains.length / 4));
        }
    }

    List<KeyState> all() {
        List<KeyState> all = new ArrayList<>(size);
        for (KeyState first : chains) {
            for (KeyState state = first; state != null; state = state.nextInChain) {
                all.add(state);
            }
        }
        return all;
    }

    private void resize(int length) {
        List<KeyState> all = all();
        chains = new KeyState[length];
        all.forEach(this::link);
    }

    private void link(KeyState state) {
        state.nextInChain = chain(state.hash);
        chains[state.hash & (chains.length - 1)] = state;
    }
}
