package dev.sash.core.state;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Event-time timers, in buckets by time, so that most changes cost no search. Several buckets may have the same time.
 *
 * <ul>
 *   <li>An entry has at most one timer, and setting it never moves it later.
 *   <li>Timers come out in order of time. Those of one time come in no particular order.
 *   <li>An entry that is brought forward keeps its place in one former bucket, since a busy key's timer goes back and
 *       forth between its next record and its distant expiry. That place never fires, and is reused if the timer
 *       returns to its time. So {@link #firstDue} may be earlier than every timer.
 * </ul>
 */
final class TimerQueue {
    private static final int RECENT_BITS = 12;
    private static final int FEW_BUCKETS = 64;

    private final PriorityQueue<Bucket> buckets = new PriorityQueue<>(Comparator.comparingLong(bucket -> bucket.due));
    private final @Nullable Bucket[] recent = new Bucket[1 << RECENT_BITS];
    private final Prefetcher prefetcher = new Prefetcher();
    private int emptyBuckets;

    /** Has at most one timer. */
    abstract static class Entry {
        private @Nullable Bucket bucket;
        private @Nullable Bucket formerBucket;
        int index;
        private int formerIndex;

        /** Reads the objects that it points to. See {@link Prefetcher}. */
        int prefetch(boolean due) {
            return 0;
        }

        /** Reads one step further. */
        int prefetchRecords(boolean due) {
            return 0;
        }

        /** {@link Store#NO_TIMER} if it is not in the queue. */
        final long due() {
            return bucket == null ? Store.NO_TIMER : bucket.due;
        }
    }

    /** Entries from {@code head} up to {@code end}, with a gap wherever one has left. */
    private static final class Bucket {
        final long due;

        @Nullable
        Entry[] entries = new Entry[4];

        int head;
        int end;
        int size;
        int prefetchedUpTo;

        Bucket(long due) {
            this.due = due;
        }
    }

    /** Sets the entry's timer to that time, unless it is earlier. A timer of {@link Store#NO_TIMER} is none. */
    void setIfEarlier(Entry entry, long due) {
        if (due >= entry.due()) {
            return;
        }
        Bucket now = entry.bucket;
        if (now != null && entry.formerBucket == null) {
            entry.formerBucket = now;
            entry.formerIndex = entry.index;
        } else if (now != null) {
            vacate(now, entry.index);
        }
        entry.bucket = null;
        Bucket former = entry.formerBucket;
        if (former != null && former.due == due) {
            entry.bucket = former;
            entry.index = entry.formerIndex;
            entry.formerBucket = null;
        } else {
            append(entry, bucketAt(due));
        }
    }

    void remove(Entry entry) {
        if (entry.bucket != null) {
            vacate(entry.bucket, entry.index);
            entry.bucket = null;
        }
        if (entry.formerBucket != null) {
            vacate(entry.formerBucket, entry.formerIndex);
            entry.formerBucket = null;
        }
    }

    /** The time of the first bucket that is not empty. No timer is earlier. */
    long firstDue() {
        for (Bucket first = buckets.peek(); first != null; first = buckets.peek()) {
            if (first.size > 0) {
                return first.due;
            }
            discard(buckets.remove());
        }
        return Store.NO_TIMER;
    }

    /** Follows {@link #firstDue}, and removes a timer of that time. Null if the next place held none. */
    @Nullable
    Entry takeFirst() {
        Bucket bucket = buckets.element();
        if (bucket.head >= bucket.prefetchedUpTo) {
            bucket.prefetchedUpTo = Math.min(bucket.end, bucket.head + Prefetcher.ENTRIES);
            prefetcher.prefetch(bucket.entries, bucket.head, bucket.prefetchedUpTo, true);
        }
        int index = bucket.head++;
        Entry entry = bucket.entries[index];
        if (entry == null) {
            return null;
        }
        vacate(bucket, index);
        if (entry.bucket == bucket) {
            entry.bucket = null;
            return entry;
        }
        entry.formerBucket = null;
        return null;
    }

    private void append(Entry entry, Bucket bucket) {
        if (bucket.end == bucket.entries.length) {
            makeRoom(bucket);
        }
        emptyBuckets -= bucket.size++ == 0 ? 1 : 0;
        entry.bucket = bucket;
        entry.index = bucket.end;
        bucket.entries[bucket.end++] = entry;
    }

    private static void makeRoom(Bucket bucket) {
        if (bucket.size > bucket.end / 2) {
            bucket.entries = Arrays.copyOf(bucket.entries, 2 * bucket.end);
            return;
        }
        int kept = 0;
        for (int at = bucket.head; at < bucket.end; at++) {
            Entry entry = bucket.entries[at];
            bucket.entries[at] = null;
            if (entry != null) {
                entry.index = entry.bucket == bucket ? kept : entry.index;
                entry.formerIndex = entry.formerBucket == bucket ? kept : entry.formerIndex;
                bucket.entries[kept++] = entry;
            }
        }
        bucket.head = 0;
        bucket.prefetchedUpTo = 0;
        bucket.end = kept;
    }

    private void vacate(Bucket bucket, int index) {
        bucket.entries[index] = null;
        emptyBuckets += --bucket.size == 0 ? 1 : 0;
    }

    private Bucket bucketAt(long due) {
        Bucket bucket = recent[placeOf(due)];
        if (bucket == null || bucket.due != due) {
            if (emptyBuckets > buckets.size() / 2 + FEW_BUCKETS) {
                buckets.stream().filter(each -> each.size == 0).forEach(this::discard);
                buckets.removeIf(each -> each.size == 0);
            }
            bucket = new Bucket(due);
            buckets.add(bucket);
            emptyBuckets++;
            recent[placeOf(due)] = bucket;
        }
        return bucket;
    }

    private void discard(Bucket empty) {
        emptyBuckets--;
        if (recent[placeOf(empty.due)] == empty) {
            recent[placeOf(empty.due)] = null;
        }
    }

    /** Neighbouring milliseconds get neighbouring places, and round times still spread. */
    private static int placeOf(long due) {
        return (int) (due + (((due >>> RECENT_BITS) * 0x9E3779B97F4A7C15L) >>> 40)) & ((1 << RECENT_BITS) - 1);
    }
}
