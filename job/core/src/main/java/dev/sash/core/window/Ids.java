package dev.sash.core.window;

import dev.sash.core.compute.Computation;
import dev.sash.core.record.Event;
import dev.sash.core.state.KeyState;
import dev.sash.core.state.Series;
import dev.sash.core.state.Store;
import dev.sash.core.value.Times;

/** The ids of the events in the history. Each key and id has a state of its own, which holds the time of its event. */
final class Ids {
    static final Series SERIES = Series.THIRD;

    private final Store store;
    private final Retention retention;

    Ids(Store store, Retention retention) {
        this.store = store;
        this.retention = retention;
    }

    boolean isResend(Event event, long clock) {
        if (event.id() == null) {
            return false;
        }
        KeyState state = stateOf(event);
        long seenAt = state.lastAtOrBefore(SERIES, Times.END);
        boolean seen = seenAt > Times.START && seenAt >= Math.max(event.time(), clock) - retention.of(event.key());
        store.keep(state, Times.END);
        return seen;
    }

    void remember(Event event, long clock) {
        if (event.id() != null) {
            KeyState state = stateOf(event);
            state.add(SERIES, event.time(), 0, 0, null);
            store.keep(state, Math.max(clock + 1, Computation.expiry(state.first(SERIES), retention.common())));
        }
    }

    void forget(Event event) {
        if (event.id() != null) {
            KeyState state = stateOf(event);
            state.dropBefore(SERIES, event.time() + 1);
            store.keep(state, Times.END);
        }
    }

    /** An id is kept for as long as its event, whose key may have got a longer rule since. */
    long retentionOf(KeyState id) {
        String name = id.key();
        int keyStart = name.indexOf(':') + 1;
        return retention.of(name.substring(keyStart, keyStart + Integer.parseInt(name, 0, keyStart - 1, 10)));
    }

    private KeyState stateOf(Event event) {
        // The length keeps one key and id apart from another with the same letters.
        return store.state(event.key(), event.key().length() + ":" + event.key() + event.id());
    }
}
