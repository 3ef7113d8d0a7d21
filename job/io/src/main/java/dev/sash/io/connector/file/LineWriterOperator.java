package dev.sash.io.connector.file;

import dev.sash.core.spec.UsageException;
import dev.sash.io.connector.EmptyStart;
import java.io.IOException;
import java.util.Objects;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes lines to the console or a file. It is an operator and not a sink writer because only an
 * operator can tell the end of the input, which completes a file, from a stop.
 */
final class LineWriterOperator extends AbstractStreamOperator<Lines> implements OneInputStreamOperator<Lines, Lines> {
    private static final long serialVersionUID = 1L;

    private final @Nullable LineConnector connector;
    private final byte[] header;
    private final boolean live;
    private final String metric;
    private transient @Nullable Counter written;
    private transient ListState<FileMark> marks;
    private transient @Nullable LineWriter writer;

    /** With no connector, it gets no lines. */
    LineWriterOperator(@Nullable LineConnector connector, byte[] header, boolean live, String metric) {
        this.connector = connector;
        this.header = header;
        this.live = live;
        this.metric = metric;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        if (!context.isRestored()) {
            EmptyStart.of(getContainingTask().getJobConfiguration()).requireAllowed();
        }

        marks = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("mark", FileMark.TYPE));
        FileMark restored = null;
        for (FileMark mark : marks.get()) {
            restored = mark;
        }
        marks.clear(); // A file that is no longer the output is forgotten.
        if (connector != null) {
            written = getMetricGroup().addGroup("sash").counter(metric);
            try {
                writer = connector.open(header, live, restored);
            } catch (UsageException changed) {
                throw new SuppressRestartsException(changed);
            }
        }
    }

    @Override
    public void processElement(StreamRecord<Lines> element) throws IOException {
        Objects.requireNonNull(writer).append(element.getValue().bytes);
        Objects.requireNonNull(written).inc(element.getValue().count);
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        if (writer != null) {
            marks.update(writer.mark().stream().toList());
        }
    }

    @Override
    public void finish() throws IOException {
        if (writer != null) {
            writer.complete();
        }
    }

    /** Flink ends the whole TaskManager if a failed task throws here. Whatever counts as written has been synced. */
    @Override
    public void close() throws Exception {
        IOUtils.closeQuietly(writer);
        super.close();
    }
}
