package dev.sash.core.model;

import dev.sash.core.record.Keyed;

/**
 * A record, and where the clock stood when it came.
 *
 * @param place how many records came before it
 */
record Arrival<T extends Keyed>(T record, long clock, int place) {
    long time() {
        return record.time();
    }

    String key() {
        return record.key();
    }

    boolean isLate() {
        return record.time() <= clock;
    }
}
