package dev.sash.core.join;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.store.Note;
import dev.sash.core.store.Slot;
import dev.sash.core.value.Times;

/**
 * When a key's records last matched in a TTL join. A newcomer meets all that the other side
 * remembers, so one time for each side stands for a mark on every record.
 *
 * @param left when a right record last met the left ones
 * @param right when a left record last met the right ones
 * @param partialLeft with {@code partialRight}, the time of the side's last record whose unmatched row was partial
 */
record Meetings(PreciseTime left, PreciseTime right, long partialLeft, long partialRight) implements Note {
    private static final Meetings NONE = new Meetings(PreciseTime.START, PreciseTime.START, Times.START, Times.START);
    private static final int WEIGHT = 64;

    static Meetings of(Slot slot) {
        return slot.note() instanceof Meetings meetings ? meetings : NONE;
    }

    Meetings with(Side met, PreciseTime time) {
        return met == Side.LEFT
                ? new Meetings(time, right, partialLeft, partialRight)
                : new Meetings(left, time, partialLeft, partialRight);
    }

    Meetings withPartial(Side side, long time) {
        return side == Side.LEFT
                ? new Meetings(left, right, time, partialRight)
                : new Meetings(left, right, partialLeft, time);
    }

    PreciseTime lastOf(Side side) {
        return side == Side.LEFT ? left : right;
    }

    long lastPartialOf(Side side) {
        return side == Side.LEFT ? partialLeft : partialRight;
    }

    /** Every remembered record up to this time has matched, and none after it. */
    PreciseTime matchedUpTo() {
        return left.isAfter(right) ? left : right;
    }

    @Override
    public long weight() {
        return WEIGHT;
    }

    @Override
    public void writeTo(ByteWriter out) {
        left.writeTo(out);
        right.writeTo(out);
        boolean anyPartial = Math.max(partialLeft, partialRight) > Times.START;
        out.writeBoolean(anyPartial);
        if (anyPartial) {
            out.writeLong(partialLeft);
            out.writeLong(partialRight);
        }
    }

    static Meetings readFrom(ByteReader in) {
        PreciseTime left = PreciseTime.readFrom(in);
        PreciseTime right = PreciseTime.readFrom(in);
        return in.version() > 1 && in.readBoolean()
                ? new Meetings(left, right, in.readLong(), in.readLong())
                : new Meetings(left, right, Times.START, Times.START);
    }
}
