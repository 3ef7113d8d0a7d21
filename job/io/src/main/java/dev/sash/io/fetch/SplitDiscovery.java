package dev.sash.io.fetch;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the partitions of one input, and where to start in each. It runs beside the enumerator's thread. */
public interface SplitDiscovery extends AutoCloseable {
    /** Milliseconds between looks for new partitions. */
    long INTERVAL = 2_000;

    /**
     * The partitions for which splits have been made.
     *
     * @param topicId empty unless the input is a topic
     * @param start as in {@link Split.Records}
     */
    record Known(String topicId, int partitions, long start) {}

    /** What is known now, and splits for the partitions that are new. */
    record Findings(Known known, List<Split> splits) {}

    /** Null if there is no news. The first look that succeeds is always news. */
    @Nullable
    Findings look();

    @Override
    void close();
}
