package dev.sash.core.record;

import dev.sash.core.bytes.Utf8;
import org.jspecify.annotations.Nullable;

/**
 * A record of either side of a join.
 *
 * @param key empty if the record has none; it then matches nothing
 * @param nanos what its time has beyond the millisecond, from 0 to 999,999
 * @param partnersMayBeUnread set by the stock approaches, whose joins cannot ask; an unmatched row is then partial
 * @param json the record as its rows show it: a JSON object
 */
public record JoinRecord(
        Input input,
        String key,
        long time,
        int nanos,
        boolean partnersMayBeUnread,
        Utf8 json,
        @Nullable Origin origin) implements Keyed {

    public JoinRecord(Input input, String key, long time, int nanos, Utf8 json, @Nullable Origin origin) {
        this(input, key, time, nanos, false, json, origin);
    }

    public JoinRecord(Input input, String key, long time, Utf8 json, @Nullable Origin origin) {
        this(input, key, time, 0, json, origin);
    }

    public JoinRecord withUnreadPartners() {
        return new JoinRecord(input, key, time, nanos, true, json, origin);
    }

    public boolean isLeft() {
        return input == Input.LEFT;
    }
}
