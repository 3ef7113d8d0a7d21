package dev.sash.core.record;

/**
 * A record that a {@code where} left out, or a tombstone among events. Its reader counts it and
 * moves the clock by it; it travels no further.
 *
 * @param time {@code Times.START} if it has no readable time
 */
public record Skipped(long time) implements Item {}
