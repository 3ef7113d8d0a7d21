package dev.sash.core.window;

import dev.sash.core.compute.Computation;
import dev.sash.core.item.Event;
import dev.sash.core.store.Lane;
import dev.sash.core.store.Slot;
import dev.sash.core.store.Store;
import dev.sash.core.value.Times;

/** The ids of the events in the history. Each key and id has a slot, which holds the time of its event. */
final class Ids {
    static final Lane LANE = Lane.THIRD;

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
        Slot slot = slotOf(event);
        long seenAt = slot.lastAtOrBefore(LANE, Times.END);
        boolean seen = seenAt > Times.START && seenAt >= Math.max(event.time(), clock) - retention.of(event.key());
        store.keep(slot, Times.END);
        return seen;
    }

    void remember(Event event, long clock) {
        if (event.id() != null) {
            Slot slot = slotOf(event);
            slot.add(LANE, event.time(), 0, 0, null);
            store.keep(slot, Math.max(clock + 1, Computation.expiry(slot.first(LANE), retention.common())));
        }
    }

    void forget(Event event) {
        if (event.id() != null) {
            Slot slot = slotOf(event);
            slot.dropBefore(LANE, event.time() + 1);
            store.keep(slot, Times.END);
        }
    }

    /** An id is kept for as long as its event, whose key may have got a longer rule since. */
    long retentionOf(Slot id) {
        String name = id.key();
        int keyStart = name.indexOf(':') + 1;
        return retention.of(name.substring(keyStart, keyStart + Integer.parseInt(name, 0, keyStart - 1, 10)));
    }

    private Slot slotOf(Event event) {
        // The length keeps one key and id apart from another with the same letters.
        return store.slot(event.key(), event.key().length() + ":" + event.key() + event.id());
    }
}
