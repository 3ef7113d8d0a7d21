package dev.sash.core.row;

/** A result, before it is encoded. */
public sealed interface Row permits WindowRow, JoinRow {
    String key();

    /** Whether it may be wrong for lack of records that were not kept or not read. */
    boolean partial();

    /** Whether a late record caused it. */
    boolean late();
}
