package dev.sash.flink.start;

import dev.sash.flink.restore.Snapshot;
import dev.sash.io.fetch.Fatal;
import java.util.Collection;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.runtime.checkpoint.OperatorState;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;

/**
 * A job that restores a checkpoint from high availability, and then fails with a message. It reads nothing, and can
 * take no checkpoint.
 *
 * <p>The Kubernetes operator resumes a failed job from the last checkpoint that the job took or restored. After a
 * last-state upgrade it has no other record of that checkpoint, so a job that fails any earlier cannot be rolled back.
 */
final class FailingJob {
    private FailingJob() {}

    static StreamGraph restoring(Snapshot checkpoint, String message) {
        StreamExecutionEnvironment env = new StreamExecutionEnvironment();
        // Flink restores such a checkpoint only if each of its operators is in the job.
        for (OperatorState stored : checkpoint.operators()) {
            env.addOperator(env.fromSource(new FailingSource(message), WatermarkStrategy.noWatermarks(), "refused")
                    .setParallelism(1)
                    .setMaxParallelism(stored.getMaxParallelism())
                    .setUidHash(stored.getOperatorID().toHexString())
                    .getTransformation());
        }
        StreamGraph graph = env.getStreamGraph();
        graph.setJobName("(refused start)");
        return graph;
    }

    private static final class FailingSource extends NumberSequenceSource {
        private static final long serialVersionUID = 1L;

        private final String message;

        FailingSource(String message) {
            super(0, 0);
            this.message = message;
        }

        @Override
        public SplitEnumerator<NumberSequenceSplit, Collection<NumberSequenceSplit>> createEnumerator(
                SplitEnumeratorContext<NumberSequenceSplit> context) {
            throw Fatal.of(message);
        }

        @Override
        public SourceReader<Long, NumberSequenceSplit> createReader(SourceReaderContext context) {
            throw Fatal.of(message);
        }
    }
}
