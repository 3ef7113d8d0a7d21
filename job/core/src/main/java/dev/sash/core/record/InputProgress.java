package dev.sash.core.record;

import dev.sash.core.value.Times;

/**
 * One reader's evidence of how far an input's time has come. It goes to every subtask, after the
 * records that it speaks of. Rules have a {@link RulesMark} instead.
 *
 * @param partitions how many of the input's partitions this reader has; a file or a socket is one
 * @param allPartitions how many the input has. The clock waits until all are accounted for
 * @param watermark the clock may come up to here: the least of the partitions that are neither idle nor
 *     ended, {@link Times#START} if one of them has shown no time, {@link Times#END} if there are none
 * @param confirmed the most that two or more records of these partitions say of the clock, or {@link Times#START}
 * @param newest the newest capped time of these partitions that no later record has contradicted, or {@link Times#START}
 * @param silence of those that have not ended
 * @param ended whether all of them have ended for good
 * @param completeSince records before this time may have been left unread, as after {@code
 *     --kafka.start latest}; {@link Times#START} if none were, {@link Times#END} if not yet known
 */
public record InputProgress(
        Input input,
        int reader,
        int partitions,
        int allPartitions,
        long watermark,
        long confirmed,
        long newest,
        Silence silence,
        boolean ended,
        long completeSince)
        implements Item {
    /**
     * What is known of some partitions' silence, by looks at their ends.
     *
     * @param duration the wall-clock time since any of them last gave a record
     * @param recordAge the wall-clock time since any of them was last written to, by Kafka's timestamps
     * @param idleFrom a wall-clock time since which each idle one has been silent for all of {@code --idle-after}, or
     *     {@link Times#END} if none is idle
     */
    public record Silence(long duration, long recordAge, long idleFrom) {
        public static final Silence NONE = new Silence(0, 0, Times.END);

        /** Of no partition at all. */
        public static final Silence ENDLESS = new Silence(Times.END, Times.END, Times.END);

        public Silence and(Silence other) {
            return new Silence(
                    Math.min(duration, other.duration),
                    Math.min(recordAge, other.recordAge),
                    Math.min(idleFrom, other.idleFrom));
        }
    }

    /** Of a reader that has none of the input's partitions. */
    public static InputProgress none(Input input, int reader, int allPartitions) {
        return new InputProgress(
                input,
                reader,
                0,
                allPartitions,
                Times.END,
                Times.START,
                Times.START,
                Silence.ENDLESS,
                true,
                Times.START);
    }

    /** Of both sets of partitions. The newest records of two partitions confirm the earlier of their times. */
    public InputProgress and(InputProgress other, long maxDelay) {
        return new InputProgress(
                input,
                reader,
                partitions + other.partitions,
                Math.max(allPartitions, other.allPartitions),
                Math.min(watermark, other.watermark),
                Math.max(Math.max(confirmed, other.confirmed), Math.min(newest, other.newest) - maxDelay),
                Math.max(newest, other.newest),
                silence.and(other.silence),
                ended && other.ended,
                Math.max(completeSince, other.completeSince));
    }

    /** For an input of one partition that is read whole: nothing at or before {@code watermark} will follow. */
    public static InputProgress upTo(Input input, long watermark) {
        return new InputProgress(input, 0, 1, 1, watermark, watermark, watermark, Silence.NONE, false, Times.START);
    }

    /** For an input of one partition that is read whole: nothing will follow. */
    public static InputProgress end(Input input) {
        return new InputProgress(
                input, 0, 1, 1, Times.END, Times.START, Times.START, Silence.ENDLESS, true, Times.START);
    }
}
