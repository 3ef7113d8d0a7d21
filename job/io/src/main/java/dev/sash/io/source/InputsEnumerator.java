package dev.sash.io.source;

import dev.sash.api.operator.ComputeProgress;
import dev.sash.core.record.Input;
import dev.sash.core.value.Times;
import dev.sash.io.connector.InputSpec;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.connector.PartitionedConnector;
import dev.sash.io.fetch.Fatal;
import dev.sash.io.fetch.Split;
import dev.sash.io.fetch.SplitDiscovery;
import dev.sash.io.fetch.SplitDiscovery.Known;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.jspecify.annotations.Nullable;

/**
 * Makes the splits, hands them out, and tells each reader where the others stand.
 *
 * <p>No reader finishes before all can. Flink drops a finished task's state from later checkpoints,
 * and a restored clock would wait for ever for the partitions that went with it.
 */
final class InputsEnumerator implements SplitEnumerator<Split, EnumeratorState> {
    private final SourceSpec source;
    private final IoSpec job;
    private final SplitEnumeratorContext<Split> context;
    private final Map<Input, Known> known = new EnumMap<>(Input.class);
    private final List<Split> unassigned;
    private final ReaderStatus[] statuses;
    private final @Nullable ReaderStatus[] told;
    private final Map<Integer, ComputeProgress> computing = new HashMap<>();
    private final List<SplitDiscovery> discoveries = new ArrayList<>();
    private final Set<Input> undiscovered = EnumSet.noneOf(Input.class);
    private Map<String, String> fixedOptions;
    private boolean finishing;

    InputsEnumerator(SourceSpec source, SplitEnumeratorContext<Split> context, EnumeratorState restored) {
        this.source = source;
        this.job = source.io();
        this.context = context;
        job.inputs().forEach(spec -> undiscovered.add(spec.input()));
        fixedOptions = restored.fixedOptions();
        known.putAll(restored.known());
        unassigned = new ArrayList<>(restored.unassigned());
        statuses = new ReaderStatus[context.currentParallelism()];
        told = new ReaderStatus[statuses.length];
        Arrays.fill(statuses, ReaderStatus.UNKNOWN);
    }

    /** The restore is checked here: Flink may lose an exception from a job's first restore of an enumerator. */
    @Override
    public void start() {
        try {
            source.restoreCheck().require(fixedOptions, source.fixedOptions());
        } catch (RuntimeException refusal) {
            throw Fatal.ifUsage(refusal);
        }
        fixedOptions = source.fixedOptions();
        if (job.input(Input.RULES).isEmpty()) {
            known.remove(Input.RULES);
            unassigned.removeIf(Split.Rules.class::isInstance);
        }
        for (InputSpec spec : job.inputs()) {
            Input input = spec.input();
            if (input != Input.RULES && spec.connector() instanceof PartitionedConnector connector) {
                SplitDiscovery discovery = connector.discoverSplits(job, job.schemaOf(spec), known.get(input));
                discoveries.add(discovery);
                context.callAsync(
                        discovery::look,
                        (findings, failure) -> discovered(input, findings, failure),
                        0,
                        SplitDiscovery.INTERVAL);
                continue;
            }
            undiscovered.remove(input);
            if (known.putIfAbsent(input, new Known("", 1, Times.START)) == null) {
                unassigned.add(
                        input == Input.RULES ? Split.Rules.UNREAD : Split.Records.unread(input, 0, 0, Times.START));
            }
        }
    }

    private void discovered(Input input, SplitDiscovery.@Nullable Findings findings, @Nullable Throwable failure) {
        if (failure != null) {
            throw Fatal.ifUsage(failure);
        }
        if (findings != null) {
            known.put(input, findings.known());
            unassigned.addAll(findings.splits());
            undiscovered.remove(input);
            handOut(context.registeredReaders().keySet());
        }
    }

    @Override
    public void addReader(int reader) {
        forget(reader);
        handOut(Set.of(reader));
    }

    /** Nothing is read before every input has been found and accepted. */
    private void handOut(Set<Integer> readers) {
        if (!undiscovered.isEmpty()) {
            return;
        }
        Map<Input, Integer> partitions = new EnumMap<>(Input.class);
        known.forEach((input, state) -> partitions.put(input, state.partitions()));
        for (int reader : readers) {
            List<Split> owned =
                    unassigned.stream().filter(split -> owner(split) == reader).toList();
            unassigned.removeAll(owned);
            owned.forEach(split -> context.assignSplit(split, reader));
            context.sendEventToSourceReader(reader, new PartitionCounts(partitions));
        }
    }

    /** Files and sockets meet in the first reader, which merges them by time. Partitions go round. */
    private int owner(Split split) {
        if (!(split instanceof Split.Records records)
                || !(job.input(split.input()).orElseThrow().connector() instanceof PartitionedConnector)) {
            return 0;
        }
        int readers = statuses.length;
        return split.input() == Input.RIGHT
                ? readers - 1 - records.partition() % readers
                : records.partition() % readers;
    }

    @Override
    public void addSplitsBack(List<Split> splits, int reader) {
        unassigned.addAll(splits);
        forget(reader);
        computing.clear(); // All tasks restart together.
    }

    private void forget(int reader) {
        statuses[reader] = ReaderStatus.UNKNOWN;
        told[reader] = null;
        finishing = false;
    }

    @Override
    public void handleSourceEvent(int sender, SourceEvent event) {
        if (event instanceof ReaderFailure failure) {
            throw failure.cause();
        }
        if (finishing) {
            return; // An event for a task that has just finished would count as lost, and restart the job.
        }
        if (event instanceof ComputeProgress progress) {
            computing.put(progress.subtask(), progress);
        } else {
            statuses[sender] = (ReaderStatus) event;
        }
        int readers = statuses.length;
        ReaderStatus[] from = new ReaderStatus[readers + 1];
        from[readers] = computeStatus();
        for (int reader = readers - 1; reader >= 0; reader--) {
            from[reader] = statuses[reader].and(from[reader + 1]);
        }
        finishing = from[0].ready() && from[0].ended();
        ReaderStatus before = ReaderStatus.NOBODY;
        for (int reader = 0; reader < readers; reader++) {
            if (context.registeredReaders().containsKey(reader)) {
                tell(reader, before.and(from[reader + 1]));
            }
            before = before.and(statuses[reader]);
        }
    }

    /** The state operator counts as one more reader. Flink's own operators report nothing. */
    private ReaderStatus computeStatus() {
        boolean behind = computing.values().stream().anyMatch(ComputeProgress::behind);
        long ended = computing.values().stream().filter(ComputeProgress::ended).count();
        boolean allEnded = !source.awaitsOperator()
                || computing.values().stream().anyMatch(progress -> progress.subtasks() == ended);
        return new ReaderStatus(!behind, Times.END, Set.of(), Map.of(), allEnded);
    }

    private void tell(int reader, ReaderStatus others) {
        if (finishing) {
            context.signalNoMoreSplits(reader);
        } else if (!others.equals(told[reader])) {
            told[reader] = others;
            context.sendEventToSourceReader(reader, others);
        }
    }

    @Override
    public void handleSplitRequest(int reader, @Nullable String host) {
        // Readers never ask: splits are pushed to them.
    }

    @Override
    public EnumeratorState snapshotState(long checkpoint) {
        return new EnumeratorState(fixedOptions, new EnumMap<>(known), List.copyOf(unassigned));
    }

    @Override
    public void close() {
        discoveries.forEach(SplitDiscovery::close);
    }
}
