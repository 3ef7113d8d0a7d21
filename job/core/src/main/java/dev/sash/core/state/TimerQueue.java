package dev.sash.core.state;

import dev.sash.core.value.Times;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Event-time timers, at most one for each entry. Setting one never moves it later. Timers of one time mostly share a
 * bucket, so most changes cost no search; buckets come out in order of time, and several may have the same.
 *
 * <p>A busy key's timer goes back and forth between its next record and its distant expiry. So an entry that is
 * brought forward keeps its place in the later bucket too. That place does not fire, and is reused if the timer
 * returns to it.
 */
final class TimerQueue {
    private static final int RECENT_BITS = 12;
    private static final int FEW_BUCKETS = 64;

    private final PriorityQueue<Bucket> buckets = new PriorityQueue<>(Comparator.comparingLong(bucket -> bucket.due));
    private final @Nullable Bucket[] recent = new Bucket[1 << RECENT_BITS];
    private final ReadAhead readAhead = new ReadAhead();
    private int emptyBuckets;

    /** Has at most one timer. */
    abstract static class Entry {
        private @Nullable Bucket bucket;
        private @Nullable Bucket laterBucket;
        int index;
        private int laterIndex;

        /** Reads the objects that it points to. See {@link ReadAhead}. */
        int touch(boolean due) {
            return 0;
        }

        /** Reads one step further. */
        int touchRecords(boolean due) {
            return 0;
        }

        /** {@link Times#END} if it is not in the queue. */
        final long due() {
            return bucket == null ? Times.END : bucket.due;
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
        int touchedUpTo;

        Bucket(long due) {
            this.due = due;
        }
    }

    /** Sets the entry's timer to that time, unless it is earlier. A timer of {@link Times#END} is none. */
    void dueBy(Entry entry, long due) {
        if (due >= entry.due()) {
            return;
        }
        Bucket now = entry.bucket;
        if (now != null && entry.laterBucket == null) {
            entry.laterBucket = now;
            entry.laterIndex = entry.index;
        } else if (now != null) {
            vacate(now, entry.index);
        }
        entry.bucket = null;
        Bucket later = entry.laterBucket;
        if (later != null && later.due == due) {
            entry.bucket = later;
            entry.index = entry.laterIndex;
            entry.laterBucket = null;
        } else {
            append(entry, bucketAt(due));
        }
    }

    void remove(Entry entry) {
        if (entry.bucket != null) {
            vacate(entry.bucket, entry.index);
            entry.bucket = null;
        }
        if (entry.laterBucket != null) {
            vacate(entry.laterBucket, entry.laterIndex);
            entry.laterBucket = null;
        }
    }

    /** The time of the first bucket that is not empty. No timer is earlier. */
    long firstDue() {
        for (Bucket first = buckets.peek(); first != null; first = buckets.peek()) {
            if (first.size > 0) {
                return first.due;
            }
            forget(buckets.remove());
        }
        return Times.END;
    }

    /** Follows {@link #firstDue}, and removes a timer of that time. Null if the next place held none. */
    @Nullable
    Entry takeFirst() {
        Bucket bucket = buckets.element();
        if (bucket.head >= bucket.touchedUpTo) {
            bucket.touchedUpTo = Math.min(bucket.end, bucket.head + ReadAhead.ENTRIES);
            readAhead.touch(bucket.entries, bucket.head, bucket.touchedUpTo, true);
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
        entry.laterBucket = null;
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
                entry.laterIndex = entry.laterBucket == bucket ? kept : entry.laterIndex;
                bucket.entries[kept++] = entry;
            }
        }
        bucket.head = 0;
        bucket.touchedUpTo = 0;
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
                buckets.stream().filter(each -> each.size == 0).forEach(this::forget);
                buckets.removeIf(each -> each.size == 0);
            }
            bucket = new Bucket(due);
            buckets.add(bucket);
            emptyBuckets++;
            recent[placeOf(due)] = bucket;
        }
        return bucket;
    }

    private void forget(Bucket empty) {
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
