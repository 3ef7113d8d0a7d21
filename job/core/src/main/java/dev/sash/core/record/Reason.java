package dev.sash.core.record;

import dev.sash.core.value.Labels;

/** Why a record was rejected: the {@code reason} of a reject, and a label of its metric. */
public enum Reason {
    /** Not valid CSV or JSON, or nested too deep. */
    MALFORMED,
    /** Not valid in the input's charset. */
    CHARSET,
    /** A record over the size limit, or a row too large for its topic. */
    OVERSIZED,
    KEY,
    TIME,
    AMOUNT,
    /** A rule's window is missing, unreadable or too long. */
    WINDOW,
    /** A rule's {@code when} is unreadable. */
    CONDITION,
    /** A rule that the approach cannot serve, or one name too many for its key. */
    RULE,
    FUTURE,
    LATE;

    private final String label = Labels.of(this);

    public String label() {
        return label;
    }
}
