package dev.sash.api.clock;

import dev.sash.api.shuffle.Shuffle;
import dev.sash.api.types.Batch;
import dev.sash.api.types.RecordTypes;
import dev.sash.core.clock.Clock;
import dev.sash.core.record.Input;
import dev.sash.core.record.InputProgress;
import dev.sash.core.record.Item;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Reason;
import dev.sash.core.record.Reject;
import dev.sash.core.record.Rule;
import dev.sash.core.record.RulesMark;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.value.Times;
import java.util.EnumSet;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.util.OutputTag;

/**
 * Reads the {@link Shuffle}, keeps the clock across restores, and passes rejects to {@link
 * #REJECTS}. A subclass sees the records and the moves of the clock, in order.
 */
public abstract class ClockedOperator<O> extends AbstractStreamOperator<O> implements OneInputStreamOperator<Batch, O> {
    public static final OutputTag<Reject> REJECTS = new OutputTag<>("rejects", RecordTypes.REJECT);

    private static final long serialVersionUID = 1L;

    private final ClockSpec clockSpec;
    private final EnumSet<Input> inputs;
    private transient ListState<Long> storedClock;
    private transient Clock clock;
    private transient ClockMetrics clockMetrics;
    private transient boolean announced;

    protected ClockedOperator(ClockSpec clockSpec, List<Input> inputs) {
        this.clockSpec = clockSpec;
        this.inputs = EnumSet.copyOf(inputs);
    }

    /** A record of one of this subtask's keys, or a {@code *} rule. It is late if it is not after {@link #clock}. */
    protected abstract void onRecord(Keyed record) throws Exception;

    /** Called with the clock's first time, ahead of any record, and then whenever it has moved. */
    protected abstract void onClock(long time) throws Exception;

    /** Called after each progress report and each mark of the rules, whether or not the clock has moved. */
    protected void afterProgress() throws Exception {}

    /** Shows the items that come next, so that their state can be prefetched. */
    protected void expect(List<Item> items) {}

    /** Called before the clock moves on account of the mark. */
    protected void onRules(RulesMark mark) throws Exception {}

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        storedClock = context.getOperatorStateStore().getUnionListState(new ListStateDescriptor<>("clock", Types.LONG));
        // Subtasks stop at slightly different times. The latest is taken, so that no closed window opens again.
        long time = Times.START;
        for (long stored : storedClock.get()) {
            time = Math.max(time, stored);
        }

        clock = new Clock(clockSpec, inputs, time);
        clockMetrics = new ClockMetrics(sashMetrics(), List.copyOf(inputs), clockSpec.maxDelay());
        clockMetrics.update(clock);
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        storedClock.update(List.of(clock.time()));
    }

    @Override
    public final void processElement(StreamRecord<Batch> element) throws Exception {
        if (!announced) {
            announced = true;
            onClock(clock.time());
        }
        expect(element.getValue().items());
        for (Item item : element.getValue().items()) {
            Keyed record = Keyed.orNull(item);
            if (record != null) {
                if (record.time() <= clock.time() && record.input() != Input.RULES) {
                    clockMetrics.countLate(record, clock.time());
                }
                onRecord(record);
            } else if (item instanceof Reject reject) {
                write(reject);
            } else {
                moveClock(item);
            }
        }
    }

    private void moveClock(Item evidence) throws Exception {
        long before = clock.time();
        if (evidence instanceof InputProgress progress) {
            clock.observe(progress, getProcessingTimeService().getCurrentProcessingTime());
        } else if (evidence instanceof RulesMark mark) {
            onRules(mark);
            clock.observe(mark);
        }
        clockMetrics.update(clock);
        if (clock.time() > before) {
            onClock(clock.time());
        }
        afterProgress();
    }

    @Override
    public void finish() throws Exception {
        clockMetrics.logLast();
    }

    /** Flink's last watermark, as when a job is drained, is no evidence that time has passed. */
    @Override
    public final void processWatermark(Watermark ignored) {}

    @Override
    public final void processWatermarkStatus(WatermarkStatus ignored) {}

    protected final long clock() {
        return clock.time();
    }

    /** The input's records before this time may have been left unread. */
    protected final long completeSince(Input input) {
        return clock.completeSince(input);
    }

    /** See {@link Clock#isInformed}. */
    protected final boolean isInformed() {
        return clock.isInformed();
    }

    protected final MetricGroup sashMetrics() {
        return getMetricGroup().addGroup("sash");
    }

    /** Writes a reject, once: not again for a rule that is read again, nor for a {@code *} rule on every subtask. */
    protected final void reject(Keyed record, Reason reason, String message) {
        boolean first = getRuntimeContext().getTaskInfo().getIndexOfThisSubtask() == 0;
        if (!(record instanceof Rule rule && (rule.reread() || (rule.isForEveryKey() && !first)))) {
            write(Reject.of(record, reason, message));
        }
    }

    private void write(Reject reject) {
        clockMetrics.countReject(reject.reason());
        output.collect(REJECTS, new StreamRecord<>(reject));
    }
}
