package dev.sash.io.connector.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.io.connector.EmptyStart;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.api.connector.sink2.CommittableMessage;
import org.apache.flink.streaming.api.connector.sink2.CommittableMessageTypeInfo;
import org.apache.flink.streaming.runtime.operators.sink.CommitterOperatorFactory;
import org.apache.flink.streaming.runtime.operators.sink.SinkWriterOperatorFactory;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.OneInputStreamOperatorTestHarness;
import org.apache.flink.util.IOUtils;

/** One run of a sink in Flink's own operators, stepped by hand, so that it can end between checkpoint and commit. */
final class SinkRun implements AutoCloseable {
    record Snapshot(long id, OperatorSubtaskState writer, OperatorSubtaskState committer) {}

    private final OneInputStreamOperatorTestHarness<Message, CommittableMessage<Prepared>> writer;
    private final OneInputStreamOperatorTestHarness<CommittableMessage<Prepared>, CommittableMessage<Prepared>>
            committer;
    private long checkpoint;

    SinkRun(Destination destination) throws Exception {
        this(new TopicSink(destination, -1, EmptyStart.ALLOWED), null);
    }

    SinkRun(Destination destination, Snapshot from) throws Exception {
        this(new TopicSink(destination, -1, EmptyStart.ALLOWED), from);
    }

    SinkRun(TopicSink sink, Snapshot from) throws Exception {
        var committables = CommittableMessageTypeInfo.of(sink::getCommittableSerializer)
                .createSerializer(new SerializerConfigImpl());
        writer = new OneInputStreamOperatorTestHarness<>(new SinkWriterOperatorFactory<>(sink));
        committer = new OneInputStreamOperatorTestHarness<>(new CommitterOperatorFactory<>(sink, false, true));
        writer.setup(committables);
        committer.setup(committables);
        try {
            if (from != null) {
                checkpoint = from.id();
                committer.setRestoredCheckpointId(checkpoint);
                committer.initializeState(from.committer());
                writer.setRestoredCheckpointId(checkpoint);
                writer.initializeState(from.writer());
            }
            committer.open();
            writer.open();
        } catch (Exception e) {
            IOUtils.closeAllQuietly(writer, committer);
            throw e;
        }
    }

    SinkRun write(String... values) throws Exception {
        for (String value : values) {
            writer.processElement(new StreamRecord<>(new Message("k".getBytes(UTF_8), value.getBytes(UTF_8))));
        }
        return this;
    }

    Snapshot checkpoint() throws Exception {
        writer.prepareSnapshotPreBarrier(++checkpoint);
        for (CommittableMessage<Prepared> message : writer.extractOutputValues()) {
            committer.processElement(new StreamRecord<>(message));
        }
        writer.getOutput().clear();
        return new Snapshot(checkpoint, writer.snapshot(checkpoint, 0), committer.snapshot(checkpoint, 0));
    }

    void commit() throws Exception {
        committer.notifyOfCompletedCheckpoint(checkpoint);
    }

    @Override
    public void close() {
        IOUtils.closeAllQuietly(writer, committer);
    }
}
