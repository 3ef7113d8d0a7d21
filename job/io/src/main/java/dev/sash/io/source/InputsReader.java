package dev.sash.io.source;

import dev.sash.api.types.Batch;
import dev.sash.core.record.Input;
import dev.sash.core.record.Item;
import dev.sash.core.value.Times;
import dev.sash.io.connector.InputSpec;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.connector.PartitionedConnector;
import dev.sash.io.fetch.Handover;
import dev.sash.io.fetch.Signal;
import dev.sash.io.fetch.Split;
import dev.sash.io.fetch.SplitFetcher;
import dev.sash.io.schema.Schema;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Gathers what its fetchers have decoded into batches: rules first, then the partition that is furthest behind. */
final class InputsReader implements SourceReader<Batch, Split> {
    private final IoSpec job;
    private final SourceReaderContext context;
    private final LongSupplier wallClock;

    private final Signal signal = new Signal();
    private final List<Split> unopened = new ArrayList<>();
    private final Map<Input, SplitFetcher> fetchers = new EnumMap<>(Input.class);
    private final Map<Input, BadRecordGuard> guards = new EnumMap<>(Input.class);
    private final Map<Input, TimedInput> timed = new EnumMap<>(Input.class);
    private final Merge merge = new Merge(timed.values());
    private final FetcherBusyTime busyTime = new FetcherBusyTime(fetchers.values(), signal);

    private final NavigableMap<Long, Map<Input, List<Split.Records>>> uncommitted = new TreeMap<>();
    private @Nullable RulesInput rules;

    private ReaderStatus others = ReaderStatus.UNKNOWN;
    private @Nullable ReaderStatus reported;
    private long reportedAt;
    private long now;
    private boolean hasPartitionCounts;
    private boolean finished;
    private @Nullable SuppressRestartsException failure;
    private volatile long unread;

    InputsReader(IoSpec job, SourceReaderContext context, LongSupplier wallClock) {
        this.job = job;
        this.context = context;
        this.wallClock = wallClock;
    }

    @Override
    public void start() {
        context.metricGroup().setPendingRecordsGauge(() -> unread);
    }

    @Override
    public void addSplits(List<Split> splits) {
        // A restore may bring the rules' split to a job that no longer has rules.
        splits.stream().filter(split -> job.input(split.input()).isPresent()).forEach(unopened::add);
    }

    @Override
    public void handleSourceEvents(SourceEvent event) {
        if (event instanceof PartitionCounts counts) {
            readClock();
            unopened.forEach(this::open);
            unopened.clear();
            timed.forEach(
                    (input, state) -> state.setAllPartitions(counts.partitions().getOrDefault(input, 1)));
            fetchers.values().forEach(SplitFetcher::start);
            hasPartitionCounts = true;
        } else {
            others = (ReaderStatus) event;
        }
        signal.raise();
    }

    private void open(Split split) {
        Input input = split.input();
        InputSpec spec = job.input(input).orElseThrow();
        Schema schema = job.schemaOf(spec);
        SplitFetcher fetcher = fetchers.computeIfAbsent(
                input, unused -> spec.connector().createFetcher(job, schema, signal, metrics(input)));
        Counter recordsIn = context.metricGroup().getIOMetricGroup().getNumRecordsInCounter();
        BadRecordGuard guard = guards.computeIfAbsent(
                input, unused -> new BadRecordGuard(schema, job.maxRejects(), metrics(input), recordsIn));
        Handover handover = fetcher.add(split);
        if (split instanceof Split.Records records) {
            Partition partition = new Partition(records, handover, now);
            timed.computeIfAbsent(
                            input, unused -> new TimedInput(spec, job.clock(), context.getIndexOfSubtask(), guard))
                    .add(partition);
            if (spec.connector() instanceof PartitionedConnector connector) {
                connector.partitionMetrics(metrics(input), records.partition()).gauge("currentOffset", (Gauge<Long>)
                        partition::lastRead);
            }
        } else {
            rules = new RulesInput((Split.Rules) split, handover, guard);
        }
    }

    private MetricGroup metrics(Input input) {
        return context.metricGroup().addGroup("sash").addGroup("input", input.label());
    }

    @Override
    public InputStatus pollNext(ReaderOutput<Batch> output) {
        try {
            return poll(output);
        } catch (SuppressRestartsException fatal) {
            failure = fatal;
            context.sendSourceEventToCoordinator(new ReaderFailure(fatal));
            return InputStatus.NOTHING_AVAILABLE;
        }
    }

    private InputStatus poll(ReaderOutput<Batch> output) {
        signal.lower();
        if (finished) {
            return InputStatus.END_OF_INPUT;
        }
        if (!hasPartitionCounts || failure != null) {
            return InputStatus.NOTHING_AVAILABLE;
        }
        fetchers.values().forEach(SplitFetcher::throwIfFailed);
        guards.values().forEach(guard -> guard.learn(others));
        readClock();
        List<Item> items = new ArrayList<>();
        boolean more = fill(items);
        progress(items);
        if (!items.isEmpty()) {
            output.collect(new Batch(items));
        }
        report();
        return more || busyTime.spend() ? InputStatus.MORE_AVAILABLE : InputStatus.NOTHING_AVAILABLE;
    }

    private void readClock() {
        now = Math.max(now, wallClock.getAsLong());
    }

    /** Returns whether it stopped because the batch is full. */
    private boolean fill(List<Item> items) {
        for (int weight = 0; weight < Batch.FULL; ) {
            int read = readChunk(items);
            if (read == 0) {
                return false;
            }
            weight += read;
        }
        return true;
    }

    private int readChunk(List<Item> items) {
        RulesInput own = rules;
        if (own != null && own.hasChunk()) {
            if (job.clock().processingTime()) {
                progress(items); // A rule applies from the moment at which it is read.
            }
            return own.read(items);
        }
        return rulesAreLoaded() && others.ready() ? merge.read(others.floor(), items, now) : 0;
    }

    private boolean rulesAreLoaded() {
        return rules == null || rules.isLoaded();
    }

    private void progress(List<Item> items) {
        for (TimedInput input : timed.values()) {
            input.observe(now);
            input.sendProgressIfDue(items, now);
        }
    }

    /** Tells the enumerator at once what others wait for, and the rest once in each {@link Signal#TIMEOUT_MILLIS}. */
    private void report() {
        boolean ended = timed.values().stream().allMatch(TimedInput::hasEnded);
        boolean urgent = reported == null || reported.ready() != rulesAreLoaded() || reported.ended() != ended;
        if (urgent || now - reportedAt >= Signal.TIMEOUT_MILLIS) {
            reportedAt = now;
            unread = timed.values().stream()
                    .flatMap(input -> input.partitions().stream())
                    .mapToLong(Partition::unread)
                    .sum();

            ReaderStatus status = status(ended);
            if (!status.equals(reported)) {
                reported = status;
                context.sendSourceEventToCoordinator(status);
            }
        }
    }

    private ReaderStatus status(boolean ended) {
        Set<Input> proven = new HashSet<>();
        Map<Input, Long> bad = new EnumMap<>(Input.class);
        guards.forEach((input, guard) -> {
            if (guard.isProven()) {
                proven.add(input);
            }
            bad.put(input, guard.badOnly());
        });
        long floor = context.currentParallelism() == 1 ? Times.END : merge.floor();
        return new ReaderStatus(rulesAreLoaded(), floor, proven, bad, ended);
    }

    @Override
    public CompletableFuture<@Nullable Void> isAvailable() {
        return signal.next();
    }

    @Override
    public void notifyNoMoreSplits() {
        finished = true;
        signal.raise();
    }

    @Override
    public List<Split> snapshotState(long checkpoint) {
        if (failure != null) {
            throw failure; // The positions may have passed items that were never sent.
        }
        List<Split> splits = new ArrayList<>(unopened);
        Map<Input, List<Split.Records>> positions = new EnumMap<>(Input.class);
        timed.forEach((input, state) -> positions.put(input, state.snapshot()));
        positions.values().forEach(splits::addAll);
        uncommitted.put(checkpoint, positions);
        if (rules != null) {
            splits.add(rules.snapshot());
        }
        return splits;
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) {
        Map<Input, List<Split.Records>> positions = uncommitted.getOrDefault(checkpoint, Map.of());
        fetchers.forEach((input, fetcher) -> fetcher.commit(positions.getOrDefault(input, List.of())));
        uncommitted.headMap(checkpoint, true).clear();
    }

    @Override
    public void notifyCheckpointAborted(long checkpoint) {
        uncommitted.remove(checkpoint);
    }

    @Override
    public void close() {
        IOUtils.closeAllQuietly(fetchers.values());
    }
}
