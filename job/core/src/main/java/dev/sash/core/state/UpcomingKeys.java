package dev.sash.core.state;

import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The keys that come next. A few at a time are hashed, and their states prefetched. */
final class UpcomingKeys {
    private final Prefetcher prefetcher = new Prefetcher();
    private final IntFunction<KeyGroupState> keyGroupOfHash;
    private final int[] hashes = new int[Prefetcher.ENTRIES];
    private List<String> keys = List.of();
    private int next;

    UpcomingKeys(IntFunction<KeyGroupState> keyGroupOfHash) {
        this.keyGroupOfHash = keyGroupOfHash;
    }

    void set(List<String> coming) {
        keys = coming;
        next = 0;
    }

    /** The hash of any key. It is at hand if the key is the next. */
    int take(String key) {
        if (next == keys.size() || !keys.get(next).equals(key)) {
            return KeyHash.of(key);
        }
        if (next % Prefetcher.ENTRIES == 0) {
            prefetch(Math.min(Prefetcher.ENTRIES, keys.size() - next));
        }
        return hashes[next++ % Prefetcher.ENTRIES];
    }

    private void prefetch(int count) {
        for (int at = 0; at < count; at++) {
            hashes[at] = KeyHash.of(keys.get(next + at));
        }
        @Nullable KeyState[] likely = new KeyState[count];
        for (int at = 0; at < count; at++) {
            likely[at] = keyGroupOfHash.apply(hashes[at]).chain(hashes[at]);
        }
        prefetcher.prefetch(likely, 0, count, false);
    }
}
