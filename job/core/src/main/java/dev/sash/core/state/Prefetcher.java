package dev.sash.core.state;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Pulls entries into the processor's cache before they are worked on. With many keys, nearly all of
 * a record's cost is waiting for memory, and loads in a tight loop wait together.
 */
final class Prefetcher {
    static final int ENTRIES = 64;

    /** Keeps the compiler from dropping the loads. */
    @SuppressWarnings("UnusedVariable")
    private int seen;

    void forEach(List<KeyState> states, Consumer<KeyState> action) {
        KeyState[] all = states.toArray(KeyState[]::new);
        for (int at = 0; at < all.length; at++) {
            if (at % ENTRIES == 0) {
                prefetch(all, at, Math.min(all.length, at + ENTRIES), false);
            }
            action.accept(all[at]);
        }
    }

    void prefetch(TimerQueue.@Nullable Entry[] entries, int from, int to, boolean due) {
        int sum = 0;
        for (int at = from; at < to; at++) {
            TimerQueue.Entry entry = entries[at];
            sum += entry == null ? 0 : entry.index;
        }
        for (int at = from; at < to; at++) {
            TimerQueue.Entry entry = entries[at];
            sum += entry == null ? 0 : entry.prefetch(due);
        }
        for (int at = from; at < to; at++) {
            TimerQueue.Entry entry = entries[at];
            sum += entry == null ? 0 : entry.prefetchRecords(due);
        }
        seen += sum;
    }
}
