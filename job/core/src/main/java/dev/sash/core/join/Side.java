package dev.sash.core.join;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.item.JoinRecord;
import dev.sash.core.row.JoinRow;
import dev.sash.core.store.Lane;
import dev.sash.core.store.Slot;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One input of a join, so that matching is written once, for "own" and "other". */
enum Side {
    LEFT(Lane.FIRST),
    RIGHT(Lane.SECOND);

    private final Lane lane;

    Side(Lane lane) {
        this.lane = lane;
    }

    /** Sees the stored records of a side. */
    @FunctionalInterface
    interface Records {
        void visit(long time, Utf8 json, boolean late);
    }

    static Side of(JoinRecord record) {
        return record.isLeft() ? LEFT : RIGHT;
    }

    Side other() {
        return this == LEFT ? RIGHT : LEFT;
    }

    Lane lane() {
        return lane;
    }

    void add(Slot slot, long time, Utf8 json, boolean late) {
        slot.add(lane, time, late ? 1 : 0, 0, json);
    }

    void forEach(Slot slot, long from, long to, Records records) {
        slot.forEach(
                lane,
                from,
                to,
                (time, late, unused, json) -> records.visit(time, Objects.requireNonNull(json), late != 0));
    }

    boolean hasAny(Slot slot, long from, long to) {
        return slot.firstAtOrAfter(lane, from) <= to;
    }

    JoinRow row(String key, Utf8 own, @Nullable Utf8 other, long start, long end, boolean retraction, boolean late) {
        return new JoinRow(key, this == LEFT ? own : other, this == LEFT ? other : own, start, end, retraction, late);
    }

    JoinRow row(String key, Utf8 own, @Nullable Utf8 other, boolean late) {
        return row(key, own, other, 0, 0, false, late);
    }
}
