package dev.sash.core.window;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.compute.Computation;
import dev.sash.core.compute.ResultCollector;
import dev.sash.core.record.Event;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Rule;
import dev.sash.core.record.RulesMark;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.state.KeyState;
import dev.sash.core.state.Storage;
import dev.sash.core.state.Store;
import java.util.List;
import java.util.function.LongSupplier;

/** The computation of every window kind. It passes events, rules and timers to the parts that handle them. */
public final class Windows extends Computation {
    private final WindowSpec spec;
    private final WindowPolicy policy;
    private final Retention retention;
    private final WindowRules rules;
    private final Resends resends;
    private final HeldEvents held = new HeldEvents();
    private final Emitter emitter;

    /** Whether a change that concerns all keys may have made their timers too late. */
    private boolean timersAreStale;

    /** Events before {@code readSince} may have been left unread. */
    public Windows(
            WindowSpec spec,
            WindowPolicy policy,
            ClockSpec clock,
            LongSupplier readSince,
            Storage storage,
            ResultCollector collector) {
        super(new Store(storage, in -> WindowMetadata.readFrom(in, spec.aggregates()), spec.aggregates()), collector);
        this.spec = spec;
        this.policy = policy;
        retention = new Retention(spec, clock.grace() + policy.retentionMargin(), storage, store);
        rules = new WindowRules(spec, clock.processingTime(), store, retention, collector);
        resends = new Resends(store, retention);
        History history = new History(spec.aggregates(), retention, readSince, collector);
        emitter = policy instanceof WindowPolicy.Periodic periodic
                ? new PeriodicEmitter(periodic, spec, history, rules.resolver, collector)
                : new PerEventEmitter(policy, spec.emit(), clock.grace(), history, rules.resolver, collector);
    }

    @Override
    public void accept(Keyed record) {
        if (record instanceof Event event) {
            acceptEvent(event);
        } else if (record instanceof Rule rule) {
            acceptRule(rule);
        }
    }

    /** A rejected event's id stays free, so that it can be mended and sent again. */
    private void acceptEvent(Event event) {
        if (resends.isResend(event, clock())) {
            collector.countResend();
            return;
        }
        boolean needsRules = emitter.needsRulesNow(event.time(), clock());
        if (needsRules && !rules.areRead) {
            KeyState state = store.acquire(event.key());
            held.add(state, event);
            store.release(state, Store.NO_TIMER);
        } else {
            if (needsRules) {
                fireTimersOf(event.key());
            }
            if (!add(event, needsRules)) {
                return;
            }
        }
        resends.remember(event, clock());
    }

    /** Returns false if the event is a reject. */
    private boolean add(Event event, boolean needsRules) {
        KeyState state = store.acquire(event.key());
        String why = needsRules ? emitter.whyTooLate(state, event.time(), clock()) : null;
        if (why != null) {
            rejectLate(event, why);
        }
        store.release(state, why == null ? emitter.add(state, event, clock()) : Store.NO_TIMER);
        return why == null;
    }

    private void acceptRule(Rule rule) {
        if (rule.isForEveryKey()) {
            // A rule that is read again changes something only if an earlier run found it too long.
            boolean isNew = !rule.reread() || rule.window() > retention.everyKeyWindow();
            timersAreStale |= isNew && policy instanceof WindowPolicy.Periodic;
            rules.addForEveryKey(rule, timerWatermark());
        } else {
            KeyState state = store.acquire(rule.key());
            rules.addOwn(state, rule, timerWatermark());
            store.release(state, clock() + 1);
        }
    }

    @Override
    public void accept(RulesMark mark) {
        timersAreStale |= rules.accept(mark);
        if (rules.areRead) {
            held.drainKeys(store).forEach(this::addHeldEvents);
        }
    }

    private void addHeldEvents(String key) {
        fireTimersOf(key);
        KeyState state = store.acquire(key);
        List<Event> events = HeldEvents.removeAll(state);
        store.release(state, Store.NO_TIMER);
        for (Event event : events) {
            if (!add(event, emitter.needsRulesNow(event.time(), clock()))) {
                resends.forget(event);
            }
        }
    }

    @Override
    public void advance(long to) {
        rules.expireForEveryKey(timerWatermark());
        if (timersAreStale && rules.areRead && mayFireBy(to)) {
            timersAreStale = false;
            store.rescheduleAll(timerWatermark() + 1);
        }
        super.advance(to);
    }

    /** Rescheduling visits every key, so it waits for more changes until a row can be due. */
    private boolean mayFireBy(long time) {
        return !(policy instanceof WindowPolicy.Periodic periodic) || periodic.nextEnd(clock()) <= time;
    }

    @Override
    public void beforeReschedule(KeyState state) {
        rules.dropRulesOfOtherEdition(state);
    }

    @Override
    public long onTimer(KeyState state, long time) {
        long due = emitter.onTimer(state, time);
        if (state.metadata() != null) {
            due = Math.min(due, rules.expireOwn(state, time));
        }
        due = Math.min(due, Retention.expire(state, History.EVENTS, time, retention.of(state)));
        return Math.min(due, resends.expire(state, time));
    }

    @Override
    protected void writeSummary(ByteWriter out) {
        retention.writeTo(out);
        long maxWindow = retention.defaultWindow();
        new WindowSummary(spec.window(), maxWindow, rules.edition, timersAreStale, held.mayExist, rules.everyKey)
                .writeTo(out);
    }

    @Override
    protected void mergeSummary(ByteReader in, long storedWatermark) {
        retention.merge(in, storedWatermark);
        WindowSummary stored = WindowSummary.readFrom(in);
        retention.coverStoredDefault(stored.maxWindow());
        rules.merge(stored);
        held.mayExist |= stored.holdsEvents();
        timersAreStale |= stored.timersAreStale()
                || stored.window() != spec.window()
                || stored.maxWindow() != retention.defaultWindow();
    }
}
