package dev.sash.core.state;

import dev.sash.core.bytes.Utf8;
import org.jspecify.annotations.Nullable;

/** Sees stored records. It may read the state, and must not change its records. */
@FunctionalInterface
public interface Visitor {
    void visit(long time, long units, long attos, @Nullable Utf8 text);
}
