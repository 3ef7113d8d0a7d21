package dev.sash.core.record;

import org.jspecify.annotations.Nullable;

/** A good record. It goes to the subtask that owns its key, and a {@code *} rule to every subtask. */
public sealed interface Keyed extends Item permits Event, Rule, JoinRecord {
    /** As {@code instanceof}, which before Java 23 is slow for a class that is tested against two interfaces in turn. */
    static @Nullable Keyed orNull(Item item) {
        if (item instanceof Event event) {
            return event;
        }
        if (item instanceof JoinRecord record) {
            return record;
        }
        return item instanceof Rule rule ? rule : null;
    }

    Input input();

    String key();

    long time();

    /** For a reject after decoding. Null for a file's events and join records, which are seldom one. */
    @Nullable
    Origin origin();
}
