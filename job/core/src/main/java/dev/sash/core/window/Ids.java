package dev.sash.core.window;

import dev.sash.core.compute.Computation;
import dev.sash.core.item.Event;
import dev.sash.core.store.Lane;
import dev.sash.core.store.Slot;
import dev.sash.core.store.Store;
import dev.sash.core.value.Times;

/**
 * The ids of the events in the history. Each key and id has a slot, which expires by the retention that all keys share.
 * It holds the time of its event, plus however much longer its key keeps events.
 */
final class Ids {
    static final Lane LANE = Lane.THIRD;

    private final Store store;

    Ids(Store store) {
        this.store = store;
    }

    boolean isResend(Event event, long clock, long retention) {
        if (event.id() == null) {
            return false;
        }
        Slot slot = slotOf(event);
        boolean seen = slot.lastAtOrBefore(LANE, Times.END) >= Math.max(event.time(), clock) - retention;
        store.keep(slot, Times.END);
        return seen;
    }

    void remember(Event event, long keptLonger, long clock, long retention) {
        if (event.id() != null) {
            Slot slot = slotOf(event);
            slot.add(LANE, event.time() + keptLonger, 0, 0, null);
            store.keep(slot, Math.max(clock + 1, Computation.expiry(slot.first(LANE), retention)));
        }
    }

    void forget(Event event) {
        if (event.id() != null) {
            Slot slot = slotOf(event);
            slot.dropBefore(LANE, Times.END);
            store.keep(slot, Times.END);
        }
    }

    private Slot slotOf(Event event) {
        // The length keeps one key and id apart from another with the same letters.
        return store.slot(event.key(), event.key().length() + ":" + event.key() + event.id());
    }
}
