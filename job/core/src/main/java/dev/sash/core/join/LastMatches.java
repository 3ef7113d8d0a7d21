package dev.sash.core.join;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.state.KeyMetadata;
import dev.sash.core.state.KeyState;
import dev.sash.core.value.Times;

/**
 * When a key's records last matched in a TTL join. A record matches all that the other side
 * remembers, so one time for each side replaces a mark on every record.
 *
 * @param left when a right record last matched the left ones
 * @param right when a left record last matched the right ones
 * @param partialLeft with {@code partialRight}, the time of the side's last record whose unmatched row was partial
 */
record LastMatches(PreciseTime left, PreciseTime right, long partialLeft, long partialRight) implements KeyMetadata {
    private static final PreciseTime NEVER = PreciseTime.START;
    private static final long NO_PARTIAL = Times.START;
    private static final LastMatches NONE = new LastMatches(NEVER, NEVER, NO_PARTIAL, NO_PARTIAL);
    private static final int WEIGHT = 64;

    static LastMatches of(KeyState state) {
        return state.metadata() instanceof LastMatches matches ? matches : NONE;
    }

    LastMatches with(Side matched, PreciseTime time) {
        return matched == Side.LEFT
                ? new LastMatches(time, right, partialLeft, partialRight)
                : new LastMatches(left, time, partialLeft, partialRight);
    }

    LastMatches withPartial(Side side, long time) {
        return side == Side.LEFT
                ? new LastMatches(left, right, time, partialRight)
                : new LastMatches(left, right, partialLeft, time);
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
        boolean anyPartial = Math.max(partialLeft, partialRight) > NO_PARTIAL;
        out.writeBoolean(anyPartial);
        if (anyPartial) {
            out.writeLong(partialLeft);
            out.writeLong(partialRight);
        }
    }

    static LastMatches readFrom(ByteReader in) {
        PreciseTime left = PreciseTime.readFrom(in);
        PreciseTime right = PreciseTime.readFrom(in);
        return in.version() > 1 && in.readBoolean()
                ? new LastMatches(left, right, in.readLong(), in.readLong())
                : new LastMatches(left, right, NO_PARTIAL, NO_PARTIAL);
    }
}
