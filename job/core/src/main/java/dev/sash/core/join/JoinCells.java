package dev.sash.core.join;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.state.KeyState;
import dev.sash.core.state.RecordBlock;
import dev.sash.core.state.Series;
import java.util.Objects;

/** The view of a series as join records: long A is 1 for a late record, long B is its nanos, and the bytes its JSON. */
final class JoinCells {
    private JoinCells() {}

    /** Sees records in order of millisecond and then of arrival. */
    @FunctionalInterface
    interface Visitor {
        void visit(long time, int nanos, Utf8 json, boolean late);
    }

    static void add(KeyState state, Series series, long time, int nanos, Utf8 json, boolean late) {
        state.add(series, time, late ? 1 : 0, nanos, json);
    }

    static void forEach(KeyState state, Series series, long from, long to, Visitor visitor) {
        state.forEach(series, from, to, (block, at) -> {
            Utf8 json = Objects.requireNonNull(RecordBlock.textAt(block, at));
            boolean late = RecordBlock.longAAt(block, at) != 0;
            visitor.visit(RecordBlock.timeAt(block, at), (int) RecordBlock.longBAt(block, at), json, late);
        });
    }
}
