package dev.sash.core.window;

import dev.sash.core.record.Event;
import dev.sash.core.state.KeyState;
import org.jspecify.annotations.Nullable;

/** Decides when a key's rows are written, and writes them. */
sealed interface Emitter permits PerEventEmitter, PeriodicEmitter {
    /** Whether an event of that time needs the rules on arrival, and not only when its timer fires. */
    boolean needsRulesNow(long time, long clock);

    /** Why an event that needs the rules now can count in no row, or null if it can. */
    @Nullable
    String whyTooLate(KeyState state, long time, long clock);

    /** Adds the event to the history, writes the rows that need not wait, and returns the time of the timer it needs. */
    long add(KeyState state, Event event, long clock);

    /** Writes the rows of that time, and returns when there may next be any. */
    long onTimer(KeyState state, long time);
}
