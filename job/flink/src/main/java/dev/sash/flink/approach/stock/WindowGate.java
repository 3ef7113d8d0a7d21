package dev.sash.flink.approach.stock;

import dev.sash.api.shuffle.Routes;
import dev.sash.api.types.RecordTypes;
import dev.sash.core.record.Event;
import dev.sash.core.record.Input;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Reason;
import dev.sash.core.record.Rule;
import dev.sash.core.record.RulesMark;
import dev.sash.core.rules.RuleLimits;
import dev.sash.core.spec.UsageException;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.value.Times;
import dev.sash.flink.restore.RestoreGuard;
import dev.sash.flink.spec.JobSpec;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.state.CheckpointableKeyedStateBackend;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.watermark.Watermark;

/**
 * Holds events and rules until the clock reaches them, and lets them out as {@link Step}s in time order: Flink's
 * deduplication drops a rule that comes after a later one, and an assigner cannot move an event that came before its
 * rule. Flink's key here is a key group's route, so a user's key is the namespace of its state and timers.
 */
final class WindowGate extends Gate<Step> implements Triggerable<Integer, String> {
    private static final long serialVersionUID = 1L;

    private final WindowSpec windows;
    private final ListStateDescriptor<Event> waitingEvents =
            new ListStateDescriptor<>("waiting-events", RecordTypes.item(Event.class));

    private transient Routes routes;
    private transient RuleOrder rules;
    private transient InternalTimerService<String> timers;
    private transient Counter eventsWithoutRule;
    private transient ListState<Tuple2<Long, Long>> storedLengthAndSince;
    private transient long completeSince;
    private transient long edition;
    private transient boolean sawRules;

    WindowGate(JobSpec spec) {
        super(spec);
        windows = (WindowSpec) spec.query();
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        storedLengthAndSince = context.getOperatorStateStore()
                .getUnionListState(new ListStateDescriptor<>("kept-history", Types.TUPLE(Types.LONG, Types.LONG)));
        completeSince = Times.START;
        for (Tuple2<Long, Long> stored : storedLengthAndSince.get()) {
            RestoreGuard.historyProblem(stored.f0, windows).ifPresent(problem -> {
                throw new SuppressRestartsException(new UsageException(problem));
            });
            long keptSince = stored.f0 < windows.maxWindow() ? clock() - stored.f0 : Times.START;
            completeSince = Math.max(completeSince, Math.max(stored.f1, keptSince));
        }
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        storedLengthAndSince.update(List.of(Tuple2.of(windows.maxWindow(), completeSince)));
    }

    @Override
    public void open() throws Exception {
        super.open();
        routes = new Routes(getRuntimeContext().getTaskInfo().getMaxNumberOfParallelSubtasks());
        rules = new RuleOrder(getKeyedStateBackend(), getKeyedStateStore());
        timers = getInternalTimerService("steps", StringSerializer.INSTANCE, this);
        eventsWithoutRule = sashMetrics().counter("eventsWithoutRule");
    }

    @Override
    void admit(Keyed record) throws Exception {
        if (record instanceof Rule rule) {
            if (isServed(rule)) {
                take(rule);
            }
        } else {
            enter(record.key());
            waiting(record.key(), record.time()).add((Event) record);
            timers.registerEventTimeTimer(record.key(), record.time());
        }
    }

    private boolean isServed(Rule rule) {
        if (rule.isForEveryKey()
                || !rule.name().equals(Rule.UNNAMED)
                || !rule.when().isEmpty()) {
            reject(rule, Reason.RULE, "a rule for *, with a name or with a condition needs --approach state");
            return false;
        }
        String fault = RuleLimits.fault(windows, true, rule);
        if (fault != null) {
            reject(rule, Reason.WINDOW, fault);
        }
        return fault == null;
    }

    /** A rule that is late, has no time or runs on processing time takes effect with the first row not yet written. */
    private void take(Rule rule) throws Exception {
        enter(rule.key());
        if (rule.time() == Rule.UNTIMED
                || rule.time() <= settled()
                || spec.clock().processingTime()) {
            rules.applyNow(rule, edition);
            timers.registerEventTimeTimer(rule.key(), Math.max(settled() + 1, Times.EARLIEST));
        } else {
            rules.schedule(rule, edition);
            timers.registerEventTimeTimer(rule.key(), rule.time());
        }
    }

    @Override
    protected void onRules(RulesMark mark) throws Exception {
        boolean first = !sawRules;
        sawRules = true;
        edition = mark.edition();
        for (int group : ((CheckpointableKeyedStateBackend<?>) getKeyedStateBackend()).getKeyGroupRange()) {
            setCurrentKey(routes.flinkKey(group));
            if (first) {
                for (String key : rules.keysOfOtherEditions(edition)) {
                    take(new Rule(key, Rule.UNTIMED, Rule.ENDED));
                }
            }
            if (mark.complete()) {
                requireHistoryFor(rules.longest());
            }
        }
    }

    private void requireHistoryFor(long length) {
        if (length > windows.maxWindow()) {
            throw new SuppressRestartsException(new UsageException("The restored state has a rule of " + length
                    + "ms, but only " + windows.maxWindow() + "ms of history would be kept. Raise --max-window."));
        }
    }

    @Override
    void beforeWatermark(long settled) throws Exception {
        if (completeSince(Input.EVENTS) != Times.END) {
            completeSince = Math.max(completeSince, completeSince(Input.EVENTS));
        }
        getTimeServiceManager().orElseThrow().advanceWatermark(new Watermark(settled));
        if (!sawRules && !spec.inputKinds().contains(Input.RULES)) {
            onRules(RulesMark.NO_RULES);
        }
    }

    @Override
    public void onEventTime(InternalTimer<Integer, String> timer) throws Exception {
        String key = timer.getNamespace();
        long time = timer.getTimestamp();
        long length =
                rules.advance(key, time, changed -> emit(new Step.Change(key, time, changed, completeSince), time));
        ListState<Event> events = waiting(key, time);
        Iterable<Event> due = events.get();
        if (due == null) {
            return;
        }
        int count = 0;
        for (Event event : due) {
            emit(new Step.Arrival(event, count++, length != Rule.ENDED, completeSince), time);
        }
        events.clear();
        if (length == Rule.ENDED && windows.window() == 0) {
            eventsWithoutRule.inc(count);
        }
    }

    @Override
    public void onProcessingTime(InternalTimer<Integer, String> timer) {
        throw new IllegalStateException("the gate sets no processing-time timer");
    }

    private void enter(String key) {
        setCurrentKey(routes.flinkKey(routes.groupOf(key)));
    }

    private ListState<Event> waiting(String key, long time) throws Exception {
        return getPartitionedState(time + " " + key, StringSerializer.INSTANCE, waitingEvents);
    }
}
