package dev.sash.io.connector.file;

import dev.sash.io.format.Encoder;
import dev.sash.io.format.TextBuffer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;
import org.apache.flink.util.function.SerializableSupplier;

/** Encodes values and hands them on many lines at a time. It has no state, since it is empty at every checkpoint. */
final class EncodeOperator<T> extends AbstractStreamOperator<Lines> implements OneInputStreamOperator<T, Lines> {
    private static final long serialVersionUID = 1L;
    private static final int FULL_BYTES = 64 * 1024;
    private static final long LONGEST_WAIT_MILLIS = 20;

    private final SerializableSupplier<Encoder<T>> encoders;
    private transient Encoder<T> encoder;
    private transient TextBuffer buffer;
    private transient int count;
    private transient boolean flushIsScheduled;

    EncodeOperator(SerializableSupplier<Encoder<T>> encoders) {
        this.encoders = encoders;
    }

    @Override
    public void open() {
        encoder = encoders.get();
        buffer = new TextBuffer();
    }

    @Override
    public void processElement(StreamRecord<T> element) {
        encoder.encodeLine(element.getValue(), buffer);
        count++;
        if (buffer.size() >= FULL_BYTES) {
            flush();
        } else if (!flushIsScheduled) {
            scheduleFlush();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A timer's failure fails the task.
    private void scheduleFlush() {
        flushIsScheduled = true;
        ProcessingTimeService time = getProcessingTimeService();
        time.registerTimer(time.getCurrentProcessingTime() + LONGEST_WAIT_MILLIS, now -> {
            flushIsScheduled = false;
            flush();
        });
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) {
        flush();
    }

    @Override
    public void finish() {
        flush();
    }

    private void flush() {
        if (count > 0) {
            output.collect(new StreamRecord<>(new Lines(buffer.toArray(), count)));
            buffer.clear();
            count = 0;
        }
    }
}
