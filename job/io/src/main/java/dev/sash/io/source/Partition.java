package dev.sash.io.source;

import dev.sash.core.clock.PartitionTime;
import dev.sash.core.record.InputProgress;
import dev.sash.core.value.Times;
import dev.sash.io.fetch.Chunk;
import dev.sash.io.fetch.Handover;
import dev.sash.io.fetch.Split;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The reader's account of one split of events or join records: its position, its time and its silence. */
final class Partition {
    /** A look at a partition's end that is older than this proves nothing: its broker may be out of reach. */
    static final long EVIDENCE_LIFE = 3_000;

    /** After so many milliseconds of silence, two of the last three records confirm a time. */
    static final long PAUSE = 1_000;

    private record Stride(long newest, int weight) {}

    final Handover handover;

    private final Split.Records split;
    private final Deque<Stride> strides = new ArrayDeque<>();
    private final PartitionTime time;
    private long lead;
    private long position;
    private long resumeAt;
    private long first;
    private long writtenAt;
    private long recordAt;
    private long timeAt;
    private long emptyAsOf = Times.START;
    private boolean ended;
    private long idleFrom = Times.END;
    private volatile long seen;

    Partition(Split.Records split, Handover handover, long now) {
        this.split = split;
        this.handover = handover;
        position = split.position();
        resumeAt = position;
        seen = Math.max(position, split.seen());
        first = split.first();
        time = new PartitionTime(split.confirmed(), split.newest());
        writtenAt = split.writtenAt();
        recordAt = now;
        timeAt = now;
    }

    /** The next chunk, which makes an idle partition active again. */
    @Nullable
    Chunk take() {
        Chunk chunk = handover.take();
        if (chunk != null) {
            idleFrom = Times.END;
            emptyAsOf = Times.START;
        }
        return chunk;
    }

    /** Notes the capped time of a record. */
    void observeTime(long recordTime, long maxDelay, long now) {
        time.observe(recordTime, maxDelay);
        timeAt = now;
    }

    /** Notes a time that needs no other record to confirm it. */
    void confirmTime(long recordTime, long now) {
        time.confirm(recordTime);
        timeAt = now;
    }

    /** @param holdsResumePosition whether a restore must read this chunk again */
    void advance(Chunk chunk, boolean holdsResumePosition, long now) {
        position = chunk.position();
        seen = Math.max(position, seen);
        if (!holdsResumePosition) {
            resumeAt = position;
        }
        if (!chunk.items().isEmpty()) {
            recordAt = now;
            writtenAt = Math.max(writtenAt, Math.min(chunk.writtenAt(), now));
            strides.add(new Stride(confirmed(), chunk.weight()));
            lead += chunk.weight();
        }
    }

    void releaseResumePosition() {
        resumeAt = position;
    }

    /**
     * Takes in what the fetcher has learnt. Only records with a time keep a partition from being idle,
     * or a trickle of bad ones would stop the clock for good.
     */
    void observe(long idleAfter, boolean mayBeIdle, long now) {
        Handover.End end = handover.end();
        ended = handover.hasEnded();
        boolean empty = position >= end.position() && !handover.hasChunk() && now - end.asOf() < EVIDENCE_LIFE;
        emptyAsOf = empty ? end.asOf() : Times.START;
        idleFrom = mayBeIdle && !ended && emptyAsOf >= timeAt + idleAfter ? emptyAsOf - idleAfter : Times.END;
        if (idleFrom != Times.END) {
            time.markIdle();
        }
        if (emptyAsOf >= timeAt + PAUSE) {
            time.confirmAfterPause();
        }
    }

    boolean isActive() {
        return idleFrom == Times.END && !ended;
    }

    boolean hasEnded() {
        return ended;
    }

    InputProgress.Silence silence() {
        if (ended) {
            return InputProgress.Silence.ENDLESS;
        }
        long duration = Math.max(0, emptyAsOf - recordAt);
        // One that has never had a time says nothing of its input's last record. Format version 1 stored no timestamp.
        long age = writtenAt != Times.START
                ? Math.max(0, emptyAsOf - writtenAt)
                : newest() == Times.START ? Times.END : duration;
        return new InputProgress.Silence(duration, age, idleFrom);
    }

    /** The weight of what has been read beyond a time. Once something is passed, it is forgotten. */
    long leadOver(long floor) {
        for (Stride oldest = strides.peek(); oldest != null && oldest.newest <= floor; oldest = strides.peek()) {
            lead -= oldest.weight;
            strides.remove();
        }
        return lead;
    }

    /** The time by which it holds the clock. With records still to read, only what is confirmed counts. */
    long reached() {
        return emptyAsOf == Times.START ? time.confirmed() : time.confirmedOrSinceIdle();
    }

    /** See {@link PartitionTime}. */
    long confirmed() {
        return time.confirmed();
    }

    long newest() {
        return time.newest();
    }

    long first() {
        return first;
    }

    void setFirst(long time) {
        first = time;
    }

    long start() {
        return split.start();
    }

    /** The position of the last record that has been read, or -1. Any thread may ask. */
    long lastRead() {
        return Math.max(seen - 1, -1);
    }

    long unread() {
        Handover.End end = handover.end();
        return position < 0 || end.equals(Handover.End.UNKNOWN) ? 0 : Math.max(0, end.position() - position);
    }

    Split.Records snapshot() {
        return new Split.Records(
                split.input(),
                split.partition(),
                handover.fingerprint(),
                resumeAt,
                seen,
                handover.stop(),
                split.start(),
                first,
                confirmed(),
                newest(),
                writtenAt);
    }
}
