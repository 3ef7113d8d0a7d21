package dev.sash.api.operator;

import dev.sash.api.clock.ClockedOperator;
import dev.sash.api.shuffle.Routes;
import dev.sash.core.Computations;
import dev.sash.core.compute.Computation;
import dev.sash.core.compute.ResultCollector;
import dev.sash.core.record.Input;
import dev.sash.core.record.Item;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Reason;
import dev.sash.core.record.RulesMark;
import dev.sash.core.row.Row;
import dev.sash.core.state.Storage;
import dev.sash.core.value.Times;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.runtime.state.CheckpointableKeyedStateBackend;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Computation} in Flink. */
final class StateOperator extends ClockedOperator<Row> implements BoundedOneInput {
    private static final long serialVersionUID = 1L;

    /** By default, the stores of one task manager share this part of its heap. */
    private static final int HEAP_PARTS = 3;

    private final OperatorSpec spec;

    private transient ListState<SubtaskSummary> summaries;
    private transient TtlBackstop backstop;
    private transient Computation computation;
    private transient TimerSlices timers;
    private transient UndecidedRows undecided;
    private transient @Nullable Consumer<ComputeProgress> source;
    private transient boolean reportedBehind;
    private transient boolean reportedEnded;

    StateOperator(OperatorSpec spec) {
        super(spec.clock(), spec.inputs());
        this.spec = spec;
    }

    void reportTo(Consumer<ComputeProgress> listener) {
        source = listener;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Flink fails the task if a timer throws.
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        summaries = context.getOperatorStateStore()
                .getUnionListState(new ListStateDescriptor<>("summary", SubtaskSummary.TYPE));
        long takenAt = now();
        long oldestWrite = takenAt;
        for (SubtaskSummary summary : summaries.get()) {
            takenAt = Math.min(takenAt, summary.takenAt());
            oldestWrite = Math.min(oldestWrite, summary.oldestWrite());
        }
        KeyGroupRange groups = ((CheckpointableKeyedStateBackend<?>) getKeyedStateBackend()).getKeyGroupRange();
        int first = groups.getStartKeyGroup();
        backstop = new TtlBackstop(spec.stateTtl(), groups.getNumberOfKeyGroups(), now(), takenAt, oldestWrite);
        int allGroups = getRuntimeContext().getTaskInfo().getMaxNumberOfParallelSubtasks();
        KeyedStateTables tables =
                new KeyedStateTables(context.getKeyedStateStore(), this, new Routes(allGroups), backstop.config());
        Storage storage = new Storage(tables, first, groups.getEndKeyGroup(), allGroups, budget());
        undecided = new UndecidedRows(sashMetrics());
        computation = Computations.open(spec.query(), spec.clock(), this::completeSince, storage, new ToFlink());
        summaries.get().forEach(summary -> computation.restore(summary.computation()));
        if (!spec.inputs().contains(Input.RULES)) {
            computation.accept(RulesMark.NO_RULES);
        }
        timers = new TimerSlices(computation, getProcessingTimeService(), this::report);

        sashMetrics().gauge("stateMemoryBytes", (Gauge<Long>) computation.store()::weight);
        sashMetrics().gauge("spilledKeys", (Gauge<Long>) computation.store()::spilledKeys);
        if (spec.stateTtl() > 0) {
            getProcessingTimeService()
                    .scheduleWithFixedDelay(
                            unused -> backstop.renewDue(now(), keyGroup -> tables.renew(first + keyGroup)),
                            backstop.step(),
                            backstop.step());
        }
    }

    /** A source that had partly finished at the checkpoint may never send another item. */
    @Override
    public void open() throws Exception {
        super.open();
        if (clock() >= Times.END) {
            computation.advance(clock());
            if (!computation.hasTimersDue()) {
                report(false);
            }
        }
    }

    private long budget() {
        if (spec.memoryBytes() > 0) {
            return spec.memoryBytes();
        }
        int slots = getRuntimeContext()
                .getTaskManagerRuntimeInfo()
                .getConfiguration()
                .get(TaskManagerOptions.NUM_TASK_SLOTS);
        int subtasks = getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks();
        return Runtime.getRuntime().maxMemory() / HEAP_PARTS / Math.min(slots, subtasks);
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        byte[] summary = computation.snapshot();
        backstop.requireNothingExpired(now());
        summaries.update(List.of(new SubtaskSummary(now(), backstop.oldestWrite(), summary)));
    }

    @Override
    protected void expect(List<Item> items) {
        computation.expect(items);
    }

    @Override
    protected void onRecord(Keyed record) {
        computation.accept(record);
    }

    @Override
    protected void onRules(RulesMark mark) {
        computation.accept(mark);
    }

    @Override
    protected void onClock(long time) {
        backstop.requireNothingExpired(now());
        computation.advance(time);
    }

    /** Rows that a restore has left due wait for the rules, and for what the progress reports say was left unread. */
    @Override
    protected void afterProgress() {
        if (isInformed()) {
            timers.fire();
        }
        undecided.warning.logIfDue();
    }

    private void report(boolean behind) {
        boolean ended = !behind && clock() >= Times.END;
        if (source != null && (behind != reportedBehind || ended != reportedEnded)) {
            TaskInfo task = getRuntimeContext().getTaskInfo();
            source.accept(new ComputeProgress(
                    task.getIndexOfThisSubtask(), task.getNumberOfParallelSubtasks(), behind, ended));
        }
        reportedBehind = behind;
        reportedEnded = ended;
    }

    /** Rows are still due here only if the job is drained, or its source has not waited for them. */
    @Override
    public void endInput() {
        if (isInformed()) {
            computation.fireTimers(keys -> false);
        }
        undecided.warning.logLast();
    }

    private long now() {
        return getProcessingTimeService().getCurrentProcessingTime();
    }

    private final class ToFlink implements ResultCollector {
        private final Counter withoutRule = sashMetrics().counter("eventsWithoutRule");
        private final Counter resends = sashMetrics().counter("resends");
        private final StreamRecord<Row> envelope = new StreamRecord<>(null);

        @Override
        public void write(Row row) {
            output.collect(envelope.replace(row));
        }

        @Override
        public void reject(Keyed record, Reason reason, String message) {
            StateOperator.this.reject(record, reason, message);
        }

        @Override
        public void countWithoutRule(long events) {
            withoutRule.inc(events);
        }

        @Override
        public void countResend() {
            resends.inc();
        }

        @Override
        public void countUndecided(String key, String rule, long rows, long until) {
            undecided.count(key, rule, rows, until);
        }
    }
}
