package dev.sash.core.state;

/** Sees stored records, through {@link RecordBlock}'s accessors. It may read the state, and must not change its records. */
@FunctionalInterface
public interface CellVisitor {
    void visit(byte[] block, int at);
}
