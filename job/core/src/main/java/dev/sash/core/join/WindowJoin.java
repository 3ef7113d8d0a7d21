package dev.sash.core.join;

import dev.sash.core.compute.ResultCollector;
import dev.sash.core.record.Input;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.row.JoinRow;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.state.KeyState;
import dev.sash.core.state.Storage;
import dev.sash.core.state.Store;
import dev.sash.core.value.WindowEdges;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Writes a tumbling window's rows when it closes. */
public final class WindowJoin extends Join {
    private final WindowEdges edges;

    public WindowJoin(
            JoinSpec.Window spec, ToLongFunction<Input> completeSince, Storage storage, ResultCollector collector) {
        super(spec.mode(), completeSince, new Store(storage, in -> null, List.of()), collector);
        this.edges = spec.edges();
    }

    @Override
    @Nullable
    String whyTooLate(long time) {
        return edges.after(time) <= clock() ? "its window has been written" : null;
    }

    @Override
    JoinRow unmatched(Side side, JoinRecord record, boolean late) {
        long time = record.time();
        return side.row(record.key(), record.json(), null, edges.floor(time), edges.after(time), false, false, late);
    }

    @Override
    long add(KeyState state, Side side, JoinRecord record, boolean late) {
        side.add(state, record.time(), 0, record.json(), late);
        return edges.after(record.time());
    }

    @Override
    public long onTimer(KeyState state, long time) {
        if (firstEnd(state) == time) {
            close(state, edges.floor(time - 1), time);
        }
        return firstEnd(state);
    }

    private void close(KeyState state, long start, long end) {
        boolean hasLeft = state.first(Side.LEFT.series()) < end;
        boolean hasRight = state.first(Side.RIGHT.series()) < end;
        Side side = hasLeft ? Side.LEFT : Side.RIGHT;
        if (hasLeft != hasRight && writesUnmatched(side)) {
            boolean partial = start < completeSince(side.other());
            side.forEach(
                    state,
                    start,
                    end - 1,
                    (time, nanos, json, late) ->
                            collector.write(side.row(state.key(), json, null, start, end, false, partial, late)));
        } else if (hasLeft && hasRight && mode.writesPairs()) {
            String key = state.key();
            Side.LEFT.forEach(
                    state,
                    start,
                    end - 1,
                    (time, nanos, left, leftLate) -> Side.RIGHT.forEach(
                            state,
                            start,
                            end - 1,
                            (at, rightNanos, right, rightLate) -> collector.write(
                                    Side.LEFT.row(key, left, right, start, end, false, false, leftLate || rightLate))));
        }
        state.dropBefore(Side.LEFT.series(), end);
        state.dropBefore(Side.RIGHT.series(), end);
    }

    private long firstEnd(KeyState state) {
        return edges.after(Math.min(state.first(Side.LEFT.series()), state.first(Side.RIGHT.series())));
    }
}
