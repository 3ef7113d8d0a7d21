package dev.sash.core.spec;

import dev.sash.core.value.Labels;

/** The values of {@code --pipeline}. */
public enum Pipeline {
    ROLLING,
    SLIDING,
    INTERVAL_JOIN,
    WINDOW_JOIN,
    TTL_JOIN;

    public String label() {
        return Labels.of(this);
    }

    public boolean isJoin() {
        return this != ROLLING && this != SLIDING;
    }
}
