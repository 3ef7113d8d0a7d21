package dev.sash.flink.snapshots;

import java.time.Instant;
import java.util.Optional;

/**
 * A completed checkpoint or savepoint.
 *
 * @param time when its {@code _metadata} file was written
 */
public record ListedSnapshot(Instant time, Kind kind, String path) {
    private static final String MARK = "snapshot\t";

    public enum Kind {
        CHECKPOINT,
        /** The savepoint that a job stopped at. Like a checkpoint, it commits the rows before it. */
        STOP_SAVEPOINT,
        /** Taken while the job ran on. It commits nothing, and a failover aborts the transactions that it holds. */
        SAVEPOINT,
        UNREADABLE
    }

    /** A line that {@link #parse} tells from the rest of a pod's log. */
    String toLine() {
        return MARK + time + "\t" + kind + "\t" + path;
    }

    public static Optional<ListedSnapshot> parse(String line) {
        if (!line.startsWith(MARK)) {
            return Optional.empty();
        }
        String[] fields = line.substring(MARK.length()).split("\t", 3);
        return Optional.of(new ListedSnapshot(Instant.parse(fields[0]), Kind.valueOf(fields[1]), fields[2]));
    }
}
