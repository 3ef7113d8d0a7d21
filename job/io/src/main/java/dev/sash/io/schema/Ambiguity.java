package dev.sash.io.schema;

/** A spelling that can be read in more than one way. A file's fingerprint covers those that it holds. */
public enum Ambiguity {
    /** A time such as {@code 44225}, which was rejected. */
    SHORT_TIME,
    /** A CSV cell that was read as null. */
    NULL_WORD,
    /** A key such as {@code 1001.0}, which was rejected. */
    KEY_WITH_POINT,
    /** A window such as {@code 1M}, which was rejected. */
    MONTHS
}
