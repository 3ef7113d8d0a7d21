package dev.sash.io.connector.file;

import dev.sash.io.connector.EmptyStart;
import dev.sash.flink.spec.Location;
import dev.sash.core.spec.UsageException;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.SimpleCounter;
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

    private final Location location;
    private final byte[] header;
    private final boolean live;
    private final String metric;
    private transient Counter written;
    private transient ListState<FileMark> marks;
    private transient @Nullable ResumableFile file;
    private transient @Nullable ExcerptWriter excerpt;

    LineWriterOperator(Location location, byte[] header, boolean live, String metric) {
        this.location = location;
        this.header = header;
        this.live = live;
        this.metric = metric;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        if (!context.isRestored()) {
            EmptyStart.of(getContainingTask().getJobConfiguration()).requireAllowed();
        }
        written = location instanceof Location.Kafka
                ? new SimpleCounter()
                : getMetricGroup().addGroup("sash").counter(metric);
        marks = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("mark", FileMark.TYPE));
        FileMark restored = null;
        for (FileMark mark : marks.get()) {
            restored = mark;
        }
        marks.clear(); // A file that is no longer the output is forgotten.
        if (location instanceof Location.File path) {
            file = open(path, restored);
        } else if (location instanceof Location.Excerpt overflow) {
            excerpt = new ExcerptWriter(overflow, System.err);
        }
    }

    private ResumableFile open(Location.File path, @Nullable FileMark restored) throws IOException {
        try {
            return new ResumableFile(OutputFile.at(path), header, live, restored);
        } catch (UsageException changed) {
            throw new SuppressRestartsException(changed);
        }
    }

    @Override
    public void processElement(StreamRecord<Lines> element) throws IOException {
        Lines lines = element.getValue();
        if (file != null) {
            file.append(lines.bytes);
        } else if (excerpt != null) {
            excerpt.append(lines.bytes);
        } else {
            print(lines.bytes, (Location.Console) location);
        }
        written.inc(lines.count);
    }

    private static void print(byte[] bytes, Location.Console console) throws ConsoleException {
        PrintStream stream = console == Location.Console.OUT ? System.out : System.err;
        stream.write(bytes, 0, bytes.length);
        if (stream.checkError()) {
            throw new ConsoleException(console);
        }
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        if (file != null) {
            marks.update(List.of(file.mark()));
        }
    }

    @Override
    public void finish() throws IOException {
        if (file != null) {
            file.complete();
        }
    }

    /** Flink ends the whole TaskManager if a failed task throws here. Whatever counts as written has been synced. */
    @Override
    public void close() throws Exception {
        IOUtils.closeAllQuietly(file, excerpt);
        super.close();
    }
}
