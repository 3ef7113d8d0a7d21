package dev.sash.core.window;

import static dev.sash.core.window.History.EVENTS;

import dev.sash.core.aggregate.Aggregator;
import dev.sash.core.aggregate.StandardAggregator;
import dev.sash.core.aggregate.Totals;
import dev.sash.core.compute.ResultCollector;
import dev.sash.core.expr.Threshold;
import dev.sash.core.record.Event;
import dev.sash.core.row.WindowRow;
import dev.sash.core.rules.RuleResolver;
import dev.sash.core.rules.RuleVersion;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.state.AmountCells;
import dev.sash.core.state.KeyState;
import dev.sash.core.state.Store;
import dev.sash.core.window.WindowMetadata.LastTotals;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** At each of the policy's firings, a row for each rule. No timer is set for a firing that can give no row. */
record PeriodicEmitter(
        WindowPolicy.Periodic policy,
        WindowSpec spec,
        History history,
        RuleResolver<KeyState> resolver,
        ResultCollector collector)
        implements Emitter {
    private static final Comparator<@Nullable BigDecimal> RESULT_ORDER = Comparator.nullsFirst(BigDecimal::compareTo);
    private static final Comparator<LastTotals> BY_NAME =
            Comparator.comparing(lastTotals -> lastTotals.rule().name());

    /** Whether a window that ends after the event is already written. */
    @Override
    public boolean needsRulesNow(long time, long clock) {
        return time < clock && policy.nextEnd(time) <= clock;
    }

    /** Looks for an unwritten window that holds the time, by the rules that are known. With none, one may yet come. */
    @Override
    public @Nullable String whyTooLate(KeyState state, long time, long clock) {
        for (long end = policy.nextEnd(clock);
                time >= history.retention.since(state, end);
                end = policy.nextEnd(resolver.nextChange(state, end - 1))) {
            RuleVersion longest = resolver.inForce(state, end - 1).stream()
                    .max(Comparator.comparingLong(RuleVersion::window))
                    .orElseGet(() -> RuleVersion.unnamed(history.retention.everyKeyWindow()));
            if (time >= policy.start(end, longest)) {
                return null;
            }
        }
        return "every window that holds it has been written";
    }

    @Override
    public long add(KeyState state, Event event, long clock) {
        long end = policy.nextEnd(Math.max(event.time(), clock));
        if (needsRulesNow(event.time(), clock)) {
            collector.countWithoutRule(resolver.inForce(state, end - 1).isEmpty() ? 1 : 0);
        }
        AmountCells.add(state, EVENTS, event.time(), event.amount(), null);
        return end;
    }

    @Override
    public long onTimer(KeyState state, long time) {
        if (state.isEmpty(EVENTS) && WindowMetadata.of(state).lastTotals().isEmpty()) {
            return Store.NO_TIMER;
        }
        long end = policy.nextEnd(time - 1);
        if (end != time) {
            return end;
        }
        List<RuleVersion> rules = resolver.inForce(state, end - 1);
        if (rules.isEmpty()) {
            collector.countWithoutRule(History.count(state, policy.previousEnd(end), end - 1));
        }
        long change = spec.emit() == Emit.CHANGE ? writeChanges(state, rules, end) : writeAll(state, rules, end);
        if (change > end) {
            change = Math.min(change, state.firstAtOrAfter(EVENTS, end));
            change = Math.min(change, resolver.nextChange(state, end - 1));
        }
        return policy.nextEnd(Math.max(change, end));
    }

    /** Returns {@code end} if a window held an event, since the next may too. */
    private long writeAll(KeyState state, List<RuleVersion> rules, long end) {
        long change = Store.NO_TIMER;
        for (int i = 0; i < rules.size(); i++) {
            RuleVersion rule = rules.get(i);
            long start = policy.start(end, rule);
            Totals totals = history.total(state, rule, start, end - 1, end);
            if (totals.count() > 0) {
                writeIfMet(state, rule, start, end, totals);
                change = end;
            }
        }
        return change;
    }

    /** Returns the first time at which an event may leave one of the windows. */
    private long writeChanges(KeyState state, List<RuleVersion> rules, long end) {
        List<LastTotals> before = WindowMetadata.of(state).lastTotals();
        List<LastTotals> now = new ArrayList<>(rules.size());
        long leaves = Store.NO_TIMER;
        for (RuleVersion rule : rules) {
            long start = policy.start(end, rule);
            LastTotals current = new LastTotals(rule, history.total(state, rule, start, end - 1, end));
            writeChange(state, sameName(before, current), current, start, end);
            if (current.totals().count() > 0) {
                long oldest = state.firstAtOrAfter(EVENTS, Math.max(start, history.retention.since(state, end)));
                leaves = Math.min(leaves, policy.heldUntil(oldest, rule));
                leaves = Math.min(leaves, oldest + history.retention.of(state));
            }
            now.add(current);
        }
        now.sort(BY_NAME);
        for (LastTotals previous : before) {
            RuleVersion rule = previous.rule();
            if (sameName(now, previous) == null && previous.meetsCondition()) {
                Totals none = history.emptyTotals(rule);
                write(
                        state,
                        rule,
                        policy.start(end, rule),
                        end,
                        none,
                        !rule.when().isEmpty());
            }
        }
        now.removeIf(current -> current.totals().count() == 0 && !awaitsClearing(current, sameName(before, current)));
        if (!now.equals(before)) {
            WindowMetadata.setLastTotals(state, now);
        }
        return leaves;
    }

    /** With no previous totals, the window was empty and the key's last row, if any, needs no clearing. */
    private void writeChange(KeyState state, @Nullable LastTotals previous, LastTotals current, long start, long end) {
        boolean wasMet = previous != null && previous.meetsCondition();
        boolean changed = previous == null ? current.totals().count() > 0 : differ(previous.totals(), current.totals());
        if (wasMet && !current.meetsCondition()) {
            write(state, current.rule(), start, end, current.totals(), true);
            countIfUndecided(state, current.rule(), start, end);
        } else if (changed || (previous != null && !wasMet && current.meetsCondition())) {
            writeIfMet(state, current.rule(), start, end, current.totals());
        }
    }

    /** Whether an empty window's row has met a condition, such as {@code count < 1}, that a later row must clear. */
    private static boolean awaitsClearing(LastTotals empty, @Nullable LastTotals previous) {
        return previous != null && !empty.rule().when().isEmpty() && empty.meetsCondition();
    }

    private static @Nullable LastTotals sameName(List<LastTotals> sorted, LastTotals wanted) {
        if (sorted.size() == 1) {
            return sorted.getFirst().rule().name().equals(wanted.rule().name()) ? sorted.getFirst() : null;
        }
        int at = Collections.binarySearch(sorted, wanted, BY_NAME);
        return at < 0 ? null : sorted.get(at);
    }

    private boolean differ(Totals one, Totals other) {
        if (one.count() == 0 || other.count() == 0) {
            return one.count() != other.count();
        }
        if (one.count() != other.count() && spec.aggregates().contains(StandardAggregator.COUNT)) {
            return true;
        }
        for (Aggregator aggregator : spec.aggregates()) {
            if (RESULT_ORDER.compare(aggregator.result(one), aggregator.result(other)) != 0) {
                return true;
            }
        }
        return false;
    }

    private void writeIfMet(KeyState state, RuleVersion rule, long start, long end, Totals totals) {
        if (Threshold.allMet(rule.when(), totals)) {
            write(state, rule, start, end, totals, false);
        } else {
            countIfUndecided(state, rule, start, end);
        }
    }

    private void countIfUndecided(KeyState state, RuleVersion rule, long start, long end) {
        if (history.isPartial(state, start, end)) {
            history.countUndecided(state, rule, 1, end);
        }
    }

    private void write(KeyState state, RuleVersion rule, long start, long end, Totals totals, boolean cleared) {
        boolean partial = history.isPartial(state, start, end);
        collector.write(
                new WindowRow(state.key(), rule.name(), start, end, totals, null, null, partial, false, cleared));
    }
}
