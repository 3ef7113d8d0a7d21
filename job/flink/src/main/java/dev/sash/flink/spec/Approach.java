package dev.sash.flink.spec;

import dev.sash.core.value.Labels;

/** The values of {@code --approach}. */
public enum Approach {
    STATE,
    DATASTREAM,
    SQL;

    public String label() {
        return Labels.of(this);
    }
}
