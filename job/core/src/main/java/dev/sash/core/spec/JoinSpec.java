package dev.sash.core.spec;

import dev.sash.core.value.Times;
import dev.sash.core.value.WindowEdges;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A join of two inputs by key. */
public sealed interface JoinSpec extends QuerySpec {
    JoinMode mode();

    /** The earliest time that a partner of a record can have, unless matches refresh that partner. */
    long earliestPartner(boolean left, long time);

    @Override
    default Emit emit() {
        return Emit.FINAL;
    }

    /** Pairs with {@code lower <= right.time - left.time <= upper}. */
    record Interval(JoinMode mode, long lower, long upper) implements JoinSpec {
        @Override
        public long earliestPartner(boolean left, long time) {
            return left ? time + lower : time - upper;
        }

        @Override
        public Pipeline pipeline() {
            return Pipeline.INTERVAL_JOIN;
        }

        @Override
        public long reach() {
            return Math.max(upper - lower, Math.max(Math.abs(lower), Math.abs(upper)));
        }
    }

    /**
     * Pairs in the same tumbling window.
     *
     * @param calendar the zone whose days the length counts, or null for days of 24 hours
     */
    record Window(
            JoinMode mode,
            long length,
            long offset,
            @Nullable ZoneId calendar) implements JoinSpec {
        /** A new one for each caller. */
        public WindowEdges edges() {
            return new WindowEdges(length, offset, calendar);
        }

        @Override
        public long earliestPartner(boolean left, long time) {
            return edges().floor(time);
        }

        @Override
        public Pipeline pipeline() {
            return Pipeline.WINDOW_JOIN;
        }

        @Override
        public long reach() {
            return length;
        }
    }

    /** Pairs while both records are remembered. */
    record Ttl(JoinMode mode, Memory left, Memory right, Emit emit) implements JoinSpec {
        @Override
        public long earliestPartner(boolean isLeft, long time) {
            return time - (isLeft ? right : left).ttl();
        }

        @Override
        public Pipeline pipeline() {
            return Pipeline.TTL_JOIN;
        }

        @Override
        public long reach() {
            return LongStream.of(left.ttl(), right.ttl())
                    .filter(ttl -> ttl != Times.FOREVER)
                    .max()
                    .orElse(0);
        }
    }

    /**
     * How one side of a TTL join remembers its records.
     *
     * @param ttl {@code Times.FOREVER} for {@code never}
     */
    record Memory(long ttl, boolean refreshedByMatch) implements Serializable {}
}
