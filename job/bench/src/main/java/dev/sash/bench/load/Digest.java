package dev.sash.bench.load;

import java.io.Serializable;
import java.util.Arrays;

/**
 * A count and an order-independent hash of rows for each second of event time, so that runs of
 * different lengths can be compared over the time that both have covered.
 */
public final class Digest {
    private static final int SECONDS = 1 << 14;

    private final long[] rows = new long[SECONDS + 1];
    private final long[] hashes = new long[SECONDS + 1];
    private long newest = Long.MIN_VALUE;

    /** Adds a contender's own kind of row to a digest. */
    public interface Reader<T> extends Serializable {
        void add(T row, Digest digest);
    }

    /** A rolling or sliding row. A sliding row's own amount is 0. */
    public void addTotal(int keyHash, long end, long amountCents, long sumCents, long count) {
        add(end, hash(keyHash, end, amountCents, sumCents, count));
    }

    public void addPair(int keyHash, long leftTime, long leftValue, long rightTime, long rightValue) {
        add(Math.max(leftTime, rightTime), hash(keyHash, leftTime, leftValue, rightTime, rightValue));
    }

    /** A change in any one field changes it. It mixes only once, since every contender pays for it with each row. */
    private static long hash(long key, long first, long second, long third, long fourth) {
        return mix(key
                + first * 0xd6e8feb86659fd93L
                + second * 0xa0761d6478bd642fL
                + third * 0xe7037ed1a0b428dbL
                + fourth * 0x8ebc6af09c88c6e3L);
    }

    private void add(long time, long hash) {
        int second = secondOf(time);
        rows[second]++;
        hashes[second] += hash;
        newest = Math.max(newest, time);
    }

    public void addAll(Digest other) {
        for (int second = 0; second <= SECONDS; second++) {
            rows[second] += other.rows[second];
            hashes[second] += other.hashes[second];
        }
        newest = Math.max(newest, other.newest);
    }

    /** The greatest time of a row. */
    public long newest() {
        return newest;
    }

    /**
     * Compares the whole seconds before a time.
     *
     * @return how many rows were compared
     * @throws IllegalStateException if they differ, or if there are none
     */
    public long checkEqual(Digest other, long before) {
        int seconds = secondOf(before);
        for (int second = 0; second < seconds; second++) {
            if (rows[second] != other.rows[second] || hashes[second] != other.hashes[second]) {
                throw new IllegalStateException("The outputs differ in second " + second + ", with " + rows[second]
                        + " and " + other.rows[second] + " rows");
            }
        }
        long compared = Arrays.stream(rows, 0, seconds).sum();
        if (compared == 0) {
            throw new IllegalStateException("There are no rows to compare");
        }
        return compared;
    }

    private static int secondOf(long time) {
        return (int) Math.max(0, Math.min(SECONDS, (time - Traffic.START) / 1000));
    }

    /** Spreads each bit of the input over the result, as SplitMix64 does. */
    static long mix(long value) {
        long bits = (value + 1) * 0x9e3779b97f4a7c15L;
        bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
        bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
        return bits ^ (bits >>> 31);
    }
}
