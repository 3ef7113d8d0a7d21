package dev.sash.io.fetch;

import dev.sash.core.record.Input;
import dev.sash.core.value.Times;
import java.util.Map;
import org.apache.flink.api.connector.source.SourceSplit;

/** What a reader is given to read, and how far it has come. */
public sealed interface Split extends SourceSplit {
    /** The fingerprint of what has not been opened yet. */
    long UNOPENED = 0;

    Input input();

    long fingerprint();

    /**
     * A Kafka partition, a file or a socket with events or join records. Positions are offsets, or
     * counts of a file's items.
     *
     * @param position where a restore resumes, or {@link #BEGINNING}
     * @param seen how far it has been read. What lies between {@code position} and here gave no
     *     good record, and its rejects are already written
     * @param stop the position at which it ends, or {@link #ENDLESS}
     * @param start the time from which it is read, or {@link Times#START} if it is read whole
     * @param first the capped time of its first record, or {@link Times#END}
     * @param confirmed with {@code newest}, its capped times as in {@code PartitionTime}, or {@link Times#START}
     * @param writtenAt as in {@link Chunk}, or {@link Times#START}
     */
    record Records(
            Input input,
            int partition,
            long fingerprint,
            long position,
            long seen,
            long stop,
            long start,
            long first,
            long confirmed,
            long newest,
            long writtenAt)
            implements Split {
        public static final long BEGINNING = -1;
        public static final long ENDLESS = Long.MAX_VALUE;

        public static Records unread(Input input, int partition, long position, long start) {
            return new Records(
                    input,
                    partition,
                    UNOPENED,
                    position,
                    position,
                    ENDLESS,
                    start,
                    Times.END,
                    Times.START,
                    Times.START,
                    Times.START);
        }

        @Override
        public String splitId() {
            return input.label() + "-" + partition;
        }
    }

    /**
     * All of the rules, which are read from their beginning at every start.
     *
     * @param fingerprint of the rules' source, and of the options that say how it is decoded
     * @param seen for each partition, the position up to which rejects have been written
     */
    record Rules(long fingerprint, Map<Integer, Long> seen) implements Split {
        public static final Rules UNREAD = new Rules(UNOPENED, Map.of());

        @Override
        public Input input() {
            return Input.RULES;
        }

        @Override
        public String splitId() {
            return Input.RULES.label();
        }
    }
}
