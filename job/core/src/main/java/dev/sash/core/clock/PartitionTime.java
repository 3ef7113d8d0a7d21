package dev.sash.core.clock;

/**
 * How far the records of one partition say that its time has come. A single record is no evidence, since its time may
 * be wrong: the time is confirmed once three of five records in a row have reached it.
 */
public final class PartitionTime {

    private static final int NEEDED = 3;

    // The last five times, from the oldest.
    private long first;
    private long second;
    private long third;
    private long fourth;
    private long fifth;

    private int sinceIdle = NEEDED;
    private long leastSinceIdle;

    private long confirmed;
    private long newest;
    private long newestBeforeLeap;

    /** Both times are {@code Times.START} for a partition that has shown none. */
    public PartitionTime(long confirmed, long newest) {

        this.confirmed = confirmed;
        this.newest = newest;
        newestBeforeLeap = confirmed;
        first = second = third = fourth = fifth = confirmed;
    }

    public void observe(long time, long maxDelay) {
        first = second;
        second = third;
        third = fourth;
        fourth = fifth;
        fifth = time;
        long low = Math.max(Math.min(first, second), Math.min(third, fourth));
        long high = Math.min(Math.max(first, second), Math.max(third, fourth));
        confirmed = Math.max(confirmed, median(low, high, fifth));

        if (sinceIdle < NEEDED) {
            leastSinceIdle = sinceIdle++ == 0 ? time : Math.min(leastSinceIdle, time);
        }

        long latestInOrder = time + maxDelay;
        if (time > newest + maxDelay) {
            newestBeforeLeap = newest;
        } else if (newest > latestInOrder && latestInOrder >= confirmed) {
            // The record is in order with what is confirmed, and the newest is not in order with it.
            newest = newestBeforeLeap <= latestInOrder ? newestBeforeLeap : confirmed;
        }
        newest = Math.max(Math.max(newest, time), confirmed);
    }

    /** For a time that cannot be wrong: one of a sorted file, or the wall clock's. */
    public void confirm(long time) {
        confirmed = Math.max(confirmed, time);
        newest = Math.max(newest, time);
    }

    /** Where records are few, two of the last three are enough. */
    public void confirmAfterPause() {
        confirm(median(third, fourth, fifth));
    }

    public void markIdle() {
        sinceIdle = 0;
    }

    /**
     * What is confirmed, or else what the first records after idleness say. A sparse partition's confirmed time is
     * old, and many such partitions would in turn hold the clock back for good.
     */
    public long confirmedOrSinceIdle() {
        return sinceIdle > 0 && sinceIdle < NEEDED ? Math.max(confirmed, leastSinceIdle) : confirmed;
    }

    public long confirmed() {
        return confirmed;
    }

    /** The greatest time that no later record has contradicted. It counts only once the whole input is silent. */
    public long newest() {
        return newest;
    }

    private static long median(long one, long other, long last) {
        return Math.max(Math.min(one, other), Math.min(Math.max(one, other), last));
    }
}
