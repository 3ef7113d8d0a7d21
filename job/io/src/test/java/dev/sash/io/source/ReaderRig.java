package dev.sash.io.source;

import dev.sash.api.types.Batch;
import dev.sash.core.bytes.FormatVersion;
import dev.sash.core.record.Input;
import dev.sash.core.record.InputProgress;
import dev.sash.core.record.Item;
import dev.sash.core.value.Times;
import dev.sash.io.connector.InputConnector;
import dev.sash.io.connector.InputSpec;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.fetch.Handover;
import dev.sash.io.fetch.HandoverWriter;
import dev.sash.io.fetch.Signal;
import dev.sash.io.fetch.Split;
import dev.sash.io.fetch.SplitFetcher;
import dev.sash.io.schema.Framing;
import dev.sash.io.schema.Schema;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.SourceReaderMetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.util.UserCodeClassLoader;

/** A reader whose wall clock and fetchers are the test's: it connects to nothing. */
final class ReaderRig implements SourceReaderContext, ReaderOutput<Batch> {
    final InputsReader reader;
    final List<ReaderStatus> reports = new ArrayList<>();
    long wall = 1_700_000_000_000L;

    private final int index;
    private final Map<String, HandoverWriter> writers = new HashMap<>();
    private final Map<Input, InputProgress> latestProgress = new EnumMap<>(Input.class);
    private final List<Item> emitted = new ArrayList<>();

    ReaderRig(IoSpec job, List<Split> splits) {
        this(job, splits, 0, 0);
    }

    /** @param allPartitions of each input, or 0 if this reader has them all */
    ReaderRig(IoSpec job, List<Split> splits, int index, int allPartitions) {
        this.index = index;
        List<InputSpec> inputs = job.inputs().stream()
                .map(spec -> new InputSpec(
                        spec.input(),
                        new ManualConnector(spec.connector().toString(), writers),
                        spec.format(),
                        spec.fields(),
                        spec.idleAfter()))
                .toList();
        IoSpec manual = new IoSpec(
                job.name(),
                job.query(),
                job.clock(),
                inputs,
                job.output(),
                job.rejects(),
                job.kafka(),
                job.maxRejects(),
                false);
        reader = new InputsReader(manual, this, () -> wall);
        reader.start();
        reader.addSplits(splits);
        Map<Input, Integer> partitions = new EnumMap<>(Input.class);
        splits.forEach(split -> partitions.merge(split.input(), 1, Integer::sum));
        partitions.replaceAll((input, own) -> Math.max(own, allPartitions));
        reader.handleSourceEvents(new PartitionCounts(partitions));
        reader.handleSourceEvents(ReaderStatus.NOBODY);
    }

    static Split partition(Input input, int number) {
        return Split.Records.unread(input, number, 0, Times.START);
    }

    HandoverWriter writer(String split) {
        return writers.get(split);
    }

    void feed(String split, Item... items) {
        HandoverWriter writer = writer(split);
        for (Item item : items) {
            writer.add(item, writer.position(), wall);
        }
        writer.flush();
    }

    /** The broker says, now, that these partitions hold nothing more. */
    void confirmEnd(String... splits) {
        for (String split : splits) {
            writer(split).handover().setEnd(writer(split).position(), wall);
            writer(split).handover().setDrained(true);
        }
    }

    /** All that the reader will emit at this wall time. */
    List<Item> poll() {
        emitted.clear();
        InputStatus status = InputStatus.MORE_AVAILABLE;
        while (status == InputStatus.MORE_AVAILABLE) {
            status = reader.pollNext(this);
        }
        return List.copyOf(emitted);
    }

    <T> List<T> poll(Class<T> kind) {
        return poll().stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    InputProgress progress(Input input) {
        poll();
        return latestProgress.get(input);
    }

    /** The splits, as a restore would get them. */
    List<Split> checkpoint() {
        SplitCodec codec = new SplitCodec();
        return reader.snapshotState(1).stream()
                .map(split -> codec.fromBytes(FormatVersion.CURRENT, codec.toBytes(split)))
                .toList();
    }

    private record ManualConnector(String kind, Map<String, HandoverWriter> writers) implements InputConnector {
        @Override
        public Framing framing() {
            return Framing.MESSAGES;
        }

        @Override
        public boolean isBounded(IoSpec job) {
            return false;
        }

        @Override
        public SplitFetcher createFetcher(IoSpec job, Schema schema, Signal toReader, MetricGroup metrics) {
            return new ManualFetcher(schema, toReader, writers);
        }

        @Override
        public List<String> columns(Schema schema) {
            return List.of();
        }

        @Override
        public String toString() {
            return kind;
        }
    }

    private static final class ManualFetcher extends SplitFetcher {
        private final Map<String, HandoverWriter> writers;

        ManualFetcher(Schema schema, Signal toReader, Map<String, HandoverWriter> writers) {
            super(schema, toReader);
            this.writers = writers;
        }

        @Override
        public Handover add(Split split) {
            Handover handover = newHandover(split.fingerprint(), Split.Records.ENDLESS);
            writers.put(
                    split.splitId(),
                    split instanceof Split.Records records
                            ? new HandoverWriter(handover, records.partition(), records.position(), records.seen())
                            : new HandoverWriter(
                                    handover, 0, 0, ((Split.Rules) split).seen().getOrDefault(0, 0L)));
            return handover;
        }

        @Override
        protected void read() {}
    }

    @Override
    public void collect(Batch batch) {
        emitted.addAll(batch.items());
        for (Item item : batch.items()) {
            if (item instanceof InputProgress progress) {
                latestProgress.put(progress.input(), progress);
            }
        }
    }

    @Override
    public void sendSourceEventToCoordinator(SourceEvent event) {
        if (event instanceof ReaderFailure failure) {
            throw failure.cause(); // As the enumerator does.
        }
        reports.add((ReaderStatus) event);
    }

    @Override
    public SourceReaderMetricGroup metricGroup() {
        return UnregisteredMetricsGroup.createSourceReaderMetricGroup();
    }

    @Override
    public int getIndexOfSubtask() {
        return index;
    }

    @Override
    public int currentParallelism() {
        return 2;
    }

    @Override
    public Configuration getConfiguration() {
        throw new UnsupportedOperationException();
    }

    @Override
    public String getLocalHostName() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void sendSplitRequest() {
        throw new UnsupportedOperationException();
    }

    @Override
    public UserCodeClassLoader getUserCodeClassLoader() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void collect(Batch batch, long timestamp) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void emitWatermark(Watermark watermark) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void markIdle() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void markActive() {
        throw new UnsupportedOperationException();
    }

    @Override
    public SourceOutput<Batch> createOutputForSplit(String split) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void releaseOutputForSplit(String split) {
        throw new UnsupportedOperationException();
    }
}
