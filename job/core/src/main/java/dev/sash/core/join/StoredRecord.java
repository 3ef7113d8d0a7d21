package dev.sash.core.join;

import dev.sash.core.bytes.Utf8;
import java.util.Comparator;

/** A record of a join, as its key's state holds it. */
record StoredRecord(Side side, long millis, int nanos, Utf8 json, boolean late) {
    /** For records of one millisecond. */
    static final Comparator<StoredRecord> BY_NANOS = Comparator.comparingInt(StoredRecord::nanos);

    PreciseTime time() {
        return new PreciseTime(millis, nanos);
    }
}
