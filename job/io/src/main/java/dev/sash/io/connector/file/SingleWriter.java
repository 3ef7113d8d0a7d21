package dev.sash.io.connector.file;

import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Runs the writer in the first subtask alone, however many a scheduler starts. A maximum parallelism of 1 would be
 * simpler, but Flink does not let that change across a restore.
 *
 * <p>The writer's state must stay one list of one entry: at any parallelism, Flink gives that to the first subtask.
 */
final class SingleWriter extends SimpleOperatorFactory<Lines> implements OneInputStreamOperatorFactory<Lines, Lines> {
    private static final long serialVersionUID = 1L;

    SingleWriter(LineWriterOperator writer) {
        super(writer);
    }

    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals") // Flink declares it so.
    public <T extends StreamOperator<Lines>> T createStreamOperator(StreamOperatorParameters<Lines> parameters) {
        int subtask =
                parameters.getContainingTask().getEnvironment().getTaskInfo().getIndexOfThisSubtask();
        return subtask == 0
                ? super.createStreamOperator(parameters)
                : SimpleOperatorFactory.of(new Idle()).createStreamOperator(parameters);
    }

    private static final class Idle extends AbstractStreamOperator<Lines>
            implements OneInputStreamOperator<Lines, Lines> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(StreamRecord<Lines> element) {
            throw new IllegalStateException(
                    "This job was built for parallelism 1. Submit it again with the new parallelism.");
        }
    }
}
