package dev.sash.core.join;

import dev.sash.core.state.KeyState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the latest partner in bounds for each record of one millisecond. Their bounds differ only by their own nanos.
 * Of partners with the same time, the latest is the last to have arrived.
 */
final class LatestPartners {
    private final long from;
    private final List<StoredRecord> atUpperBound;
    private final @Nullable StoredRecord beforeUpperBound;

    /** The bounds are the milliseconds of the earliest and the latest partner. */
    LatestPartners(KeyState state, Side partners, long from, long to) {
        this.from = from;
        long latest = state.lastAtOrBefore(partners.series(), to);
        atUpperBound = latest == to ? partners.at(state, to) : List.of();
        long before = latest == to ? state.lastAtOrBefore(partners.series(), to - 1) : latest;
        List<StoredRecord> earlier = before >= from ? partners.at(state, before) : List.of();
        beforeUpperBound = earlier.isEmpty() ? null : earlier.getLast();
    }

    @Nullable
    StoredRecord of(int nanos) {
        int low = 0;
        for (int high = atUpperBound.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (atUpperBound.get(middle).nanos() <= nanos) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        StoredRecord latest = low > 0 ? atUpperBound.get(low - 1) : beforeUpperBound;
        return latest == null || (latest.millis() == from && latest.nanos() < nanos) ? null : latest;
    }
}
