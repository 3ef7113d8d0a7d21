package dev.sash.core.record;

import dev.sash.core.value.Labels;

/** A job's inputs, as its options name them. */
public enum Input {
    EVENTS,
    RULES,
    LEFT,
    RIGHT;

    private final String label = Labels.of(this);

    public String label() {
        return label;
    }
}
