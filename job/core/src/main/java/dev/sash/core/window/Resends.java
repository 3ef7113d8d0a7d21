package dev.sash.core.window;

import dev.sash.core.compute.Computation;
import dev.sash.core.record.Event;
import dev.sash.core.state.KeyState;
import dev.sash.core.state.Series;
import dev.sash.core.state.Store;
import dev.sash.core.value.Times;

/** Detects resends by their ids. Each key and id has a state of its own, which holds the time of its event. */
record Resends(Store store, Retention retention) {
    private static final Series SEEN = Series.THIRD;

    boolean isResend(Event event, long clock) {
        if (event.id() == null) {
            return false;
        }
        KeyState state = acquire(event);
        long seenAt = state.lastAtOrBefore(SEEN, Times.END);
        boolean seen =
                seenAt != Series.NO_PREVIOUS && seenAt >= Math.max(event.time(), clock) - retention.of(event.key());
        store.release(state, Store.NO_TIMER);
        return seen;
    }

    void remember(Event event, long clock) {
        if (event.id() != null) {
            KeyState state = acquire(event);
            state.add(SEEN, event.time(), 0, 0, null);
            store.release(state, Math.max(clock + 1, Computation.expiry(state.first(SEEN), retention.forEveryKey())));
        }
    }

    void forget(Event event) {
        if (event.id() != null) {
            KeyState state = acquire(event);
            state.dropBefore(SEEN, event.time() + 1);
            store.release(state, Store.NO_TIMER);
        }
    }

    /** Returns the next expiry. An id is kept for as long as its event, whose key may have got a longer rule since. */
    long expire(KeyState state, long time) {
        return state.isEmpty(SEEN)
                ? Store.NO_TIMER
                : Retention.expire(state, SEEN, time, retention.of(keyIn(state.key())));
    }

    private KeyState acquire(Event event) {
        return store.acquire(event.key(), stateName(event));
    }

    /** A stored form: the key's length, a colon, the key and the id. The length tells where the key ends. */
    private static String stateName(Event event) {
        return event.key().length() + ":" + event.key() + event.id();
    }

    private static String keyIn(String stateName) {
        int keyStart = stateName.indexOf(':') + 1;
        return stateName.substring(keyStart, keyStart + Integer.parseInt(stateName, 0, keyStart - 1, 10));
    }
}
