package dev.sash.core.record;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.value.Amount;
import org.jspecify.annotations.Nullable;

/**
 * An amount for a key at a time.
 *
 * @param amount zero if the job's aggregates need none
 * @param kept the fields of {@code --events.keep}, as a JSON object
 * @param id the field of {@code --events.id}, if it has a value
 */
public record Event(
        String key,
        long time,
        Amount amount,
        @Nullable Utf8 kept,
        @Nullable String id,
        @Nullable Origin origin) implements Keyed {

    public Event(String key, long time, Amount amount) {
        this(key, time, amount, null, null, null);
    }

    @Override
    public Input input() {
        return Input.EVENTS;
    }
}
