package dev.sash.core.record;

import dev.sash.core.value.Times;
import java.time.Instant;

/**
 * A record that could not be used, and why.
 *
 * @param input the label of an {@link Input}, or {@code output} for a row that could not be written
 * @param record the start of the raw record
 */
public record Reject(String input, Reason reason, String message, String position, String record) implements Item {
    public static Reject at(Input input, Origin origin, Reason reason, String message) {
        return new Reject(input.label(), reason, message, origin.position(), origin.head());
    }

    /** Rejects a record that was decoded. One with no origin is shown by what is known of it. */
    public static Reject of(Keyed record, Reason reason, String message) {
        Origin origin = record.origin();
        if (origin != null) {
            return at(record.input(), origin, reason, message);
        }
        String position = "key " + record.key() + " at " + Instant.ofEpochMilli(record.time());
        return new Reject(record.input().label(), reason, message, position, content(record));
    }

    public static String lateMessage(Keyed record, long clock, String why) {
        String when =
                clock > Times.LATEST ? "the inputs had ended" : "the clock had reached " + Instant.ofEpochMilli(clock);
        return "its time is " + Instant.ofEpochMilli(record.time()) + " and " + when + ": " + why;
    }

    private static String content(Keyed record) {
        return switch (record) {
            case Event event -> event.key() + "," + event.amount() + "," + Instant.ofEpochMilli(event.time());
            case JoinRecord joined -> joined.json().toString();
            case Rule rule -> rule.key();
        };
    }
}
