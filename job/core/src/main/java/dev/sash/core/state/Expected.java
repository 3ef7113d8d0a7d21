package dev.sash.core.state;

import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The keys that come next. A few at a time are hashed, and their states read ahead. */
final class Expected {
    private final ReadAhead readAhead = new ReadAhead();
    private final IntFunction<KeyGroupState> keyGroupOfHash;
    private final int[] hashes = new int[ReadAhead.ENTRIES];
    private List<String> keys = List.of();
    private int next;

    Expected(IntFunction<KeyGroupState> keyGroupOfHash) {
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
        if (next % ReadAhead.ENTRIES == 0) {
            readAhead(Math.min(ReadAhead.ENTRIES, keys.size() - next));
        }
        return hashes[next++ % ReadAhead.ENTRIES];
    }

    private void readAhead(int count) {
        for (int at = 0; at < count; at++) {
            hashes[at] = KeyHash.of(keys.get(next + at));
        }
        @Nullable KeyState[] likely = new KeyState[count];
        for (int at = 0; at < count; at++) {
            likely[at] = keyGroupOfHash.apply(hashes[at]).chain(hashes[at]);
        }
        readAhead.touch(likely, 0, count, false);
    }
}
