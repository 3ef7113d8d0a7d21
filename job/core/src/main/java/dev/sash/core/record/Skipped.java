package dev.sash.core.record;

import org.jspecify.annotations.Nullable;

/**
 * A record that a {@code where} left out, or a tombstone among events. Its reader counts it and
 * moves the clock by it; it travels no further.
 *
 * @param time {@code Times.START} if it has no readable time
 * @param suspicion where it was and why it may be bad, if no record so far has had a field of the {@code where}
 */
public record Skipped(long time, @Nullable String suspicion) implements Item {
    public Skipped(long time) {
        this(time, null);
    }
}
