package dev.sash.io.source;

import dev.sash.io.fetch.Split;
import java.util.List;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for an enumerator that could not be restored, and fails the job when it is started. Flink may lose an
 * exception from a job's first restore of an enumerator, and the job then runs without one.
 */
record FailingEnumerator(RuntimeException failure) implements SplitEnumerator<Split, EnumeratorState> {
    @Override
    public void start() {
        throw failure;
    }

    @Override
    public EnumeratorState snapshotState(long checkpoint) {
        throw failure;
    }

    @Override
    public void addReader(int reader) {}

    @Override
    public void addSplitsBack(List<Split> splits, int reader) {}

    @Override
    public void handleSplitRequest(int reader, @Nullable String host) {}

    @Override
    public void close() {}
}
