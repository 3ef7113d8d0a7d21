package dev.sash.core.join;

import dev.sash.core.compute.Outlet;
import dev.sash.core.item.Input;
import dev.sash.core.item.JoinRecord;
import dev.sash.core.row.JoinRow;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.store.Slot;
import dev.sash.core.store.Storage;
import dev.sash.core.store.Store;
import dev.sash.core.value.WindowEdges;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Writes a tumbling window's rows when it closes. */
public final class WindowJoin extends Join {
    private final WindowEdges edges;

    public WindowJoin(JoinSpec.Window spec, ToLongFunction<Input> completeSince, Storage storage, Outlet outlet) {
        super(spec.mode(), completeSince, new Store(storage, in -> null), outlet);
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
    long take(Slot slot, Side side, JoinRecord record, boolean late) {
        side.add(slot, record.time(), 0, record.json(), late);
        return edges.after(record.time());
    }

    @Override
    protected long ring(Slot slot, long time) {
        if (firstEnd(slot) == time) {
            close(slot, edges.floor(time - 1), time);
        }
        return firstEnd(slot);
    }

    private void close(Slot slot, long start, long end) {
        boolean hasLeft = slot.first(Side.LEFT.lane()) < end;
        boolean hasRight = slot.first(Side.RIGHT.lane()) < end;
        Side side = hasLeft ? Side.LEFT : Side.RIGHT;
        if (hasLeft != hasRight && writesUnmatched(side)) {
            boolean partial = start < completeSince(side.other());
            side.forEach(
                    slot,
                    start,
                    end - 1,
                    (time, nanos, json, late) ->
                            outlet.write(side.row(slot.key(), json, null, start, end, false, partial, late)));
        } else if (hasLeft && hasRight && mode.writesPairs()) {
            String key = slot.key();
            Side.LEFT.forEach(
                    slot,
                    start,
                    end - 1,
                    (time, nanos, left, leftLate) -> Side.RIGHT.forEach(
                            slot,
                            start,
                            end - 1,
                            (at, rightNanos, right, rightLate) -> outlet.write(
                                    Side.LEFT.row(key, left, right, start, end, false, false, leftLate || rightLate))));
        }
        slot.dropBefore(Side.LEFT.lane(), end);
        slot.dropBefore(Side.RIGHT.lane(), end);
    }

    private long firstEnd(Slot slot) {
        return edges.after(Math.min(slot.first(Side.LEFT.lane()), slot.first(Side.RIGHT.lane())));
    }
}
