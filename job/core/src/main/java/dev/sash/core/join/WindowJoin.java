package dev.sash.core.join;

import dev.sash.core.compute.Outlet;
import dev.sash.core.item.JoinRecord;
import dev.sash.core.row.JoinRow;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.store.Slot;
import dev.sash.core.store.Storage;
import dev.sash.core.store.Store;
import dev.sash.core.value.Times;
import org.jspecify.annotations.Nullable;

/** Writes a tumbling window's rows when it closes. */
public final class WindowJoin extends Join {
    private final JoinSpec.Window spec;

    public WindowJoin(JoinSpec.Window spec, Storage storage, Outlet outlet) {
        super(spec.mode(), new Store(storage, in -> null), outlet);
        this.spec = spec;
    }

    @Override
    @Nullable
    String whyTooLate(long time) {
        return endAfter(time) <= clock() ? "its window has been written" : null;
    }

    @Override
    JoinRow unmatched(Side side, JoinRecord record, boolean late) {
        long end = endAfter(record.time());
        return side.row(record.key(), record.json(), null, end - spec.length(), end, false, late);
    }

    @Override
    long take(Slot slot, Side side, JoinRecord record, boolean late) {
        side.add(slot, record.time(), record.json(), late);
        return endAfter(record.time());
    }

    @Override
    protected long ring(Slot slot, long time) {
        if (firstEnd(slot) == time) {
            close(slot, time - spec.length(), time);
        }
        return firstEnd(slot);
    }

    private void close(Slot slot, long start, long end) {
        boolean hasLeft = slot.first(Side.LEFT.lane()) < end;
        boolean hasRight = slot.first(Side.RIGHT.lane()) < end;
        Side side = hasLeft ? Side.LEFT : Side.RIGHT;
        if (hasLeft != hasRight && writesUnmatched(side)) {
            side.forEach(
                    slot,
                    start,
                    end - 1,
                    (time, json, late) -> outlet.write(side.row(slot.key(), json, null, start, end, false, late)));
        } else if (hasLeft && hasRight && mode.writesPairs()) {
            String key = slot.key();
            Side.LEFT.forEach(
                    slot,
                    start,
                    end - 1,
                    (time, left, leftLate) -> Side.RIGHT.forEach(
                            slot,
                            start,
                            end - 1,
                            (at, right, rightLate) -> outlet.write(
                                    Side.LEFT.row(key, left, right, start, end, false, leftLate || rightLate))));
        }
        slot.dropBefore(Side.LEFT.lane(), end);
        slot.dropBefore(Side.RIGHT.lane(), end);
    }

    private long firstEnd(Slot slot) {
        long first = Math.min(slot.first(Side.LEFT.lane()), slot.first(Side.RIGHT.lane()));
        return first == Times.END ? Times.END : endAfter(first);
    }

    private long endAfter(long time) {
        return Times.edgeAfter(time, spec.length(), spec.offset());
    }
}
