package dev.sash.core.item;

import dev.sash.core.bytes.Utf8;
import org.jspecify.annotations.Nullable;

/**
 * A record of either side of a join.
 *
 * @param key empty if the record has none; it then matches nothing
 * @param nanos what its time has beyond the millisecond, from 0 to 999,999
 * @param json the record as its rows show it: a JSON object
 */
public record JoinRecord(
        Input input,
        String key,
        long time,
        int nanos,
        Utf8 json,
        @Nullable Origin origin) implements Keyed {

    public JoinRecord(Input input, String key, long time, Utf8 json, @Nullable Origin origin) {
        this(input, key, time, 0, json, origin);
    }

    public boolean isLeft() {
        return input == Input.LEFT;
    }
}
