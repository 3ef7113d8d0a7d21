package dev.sash.core.join;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.value.Times;

/**
 * A time with every digit. The clock, the timers and the store know milliseconds only, and joins decide the rest.
 *
 * @param nanos beyond the millisecond. In the bound of a range it may be one less or more than a time can have
 */
record PreciseTime(long millis, int nanos) {
    static final PreciseTime START = new PreciseTime(Times.START, 0);

    static PreciseTime endOf(long millis) {
        return new PreciseTime(millis, 999_999);
    }

    PreciseTime plusMillis(long more) {
        return new PreciseTime(millis + more, nanos);
    }

    PreciseTime justBefore() {
        return new PreciseTime(millis, nanos - 1);
    }

    PreciseTime justAfter() {
        return new PreciseTime(millis, nanos + 1);
    }

    boolean isAfter(PreciseTime other) {
        return millis > other.millis || (millis == other.millis && nanos > other.nanos);
    }

    void writeTo(ByteWriter out) {
        out.writeLong(millis);
        out.writeCount(nanos);
    }

    static PreciseTime readFrom(ByteReader in) {
        return new PreciseTime(in.readLong(), in.version() == 1 ? 0 : in.readSize());
    }
}
