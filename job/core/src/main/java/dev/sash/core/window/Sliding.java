package dev.sash.core.window;

import dev.sash.core.aggregate.Aggregate;
import dev.sash.core.aggregate.Totals;
import dev.sash.core.compute.ResultCollector;
import dev.sash.core.expr.Threshold;
import dev.sash.core.record.Event;
import dev.sash.core.row.WindowRow;
import dev.sash.core.rules.Version;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.state.KeyState;
import dev.sash.core.state.Storage;
import dev.sash.core.value.Times;
import dev.sash.core.value.WindowEdges;
import dev.sash.core.window.WindowMetadata.LastTotals;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** At each multiple of the slide, a row over {@code [end - W, end)}. No timer is set for a slide that can give no row. */
public final class Sliding extends Windows {
    private static final Comparator<LastTotals> BY_NAME =
            Comparator.comparing(lastTotals -> lastTotals.rule().name());

    private final WindowEdges edges;

    public Sliding(
            WindowSpec spec, ClockSpec clock, LongSupplier completeSince, Storage storage, ResultCollector collector) {
        super(spec, clock, completeSince, storage, collector);
        edges = spec.edges();
    }

    /** Whether a window that ends after the event is already written. */
    @Override
    boolean needsRulesNow(Event event) {
        return event.time() < clock() && edges.after(event.time()) <= clock();
    }

    @Override
    long take(KeyState state, Event event) {
        long end = edges.after(Math.max(event.time(), clock()));
        if (needsRulesNow(event)) {
            if (!willCount(state, event.time(), end)) {
                rejectLate(event, "every window that holds it has been written");
                return REJECTED;
            }
            collector.countWithoutRule(rulesAt(state, end - 1).isEmpty() ? 1 : 0);
        }
        add(state, event, null);
        return end;
    }

    /** Whether a window from that end on covers the time, by the rules that are known. With none, one may yet come. */
    private boolean willCount(KeyState state, long time, long firstEnd) {
        for (long end = firstEnd;
                time >= retention.since(state, end);
                end = edges.after(common.nextChange(ownRules(state), end - 1))) {
            long longest = rulesAt(state, end - 1).stream()
                    .mapToLong(Version::window)
                    .max()
                    .orElse(retention.commonWindow());
            if (time >= edges.start(end, longest)) {
                return true;
            }
        }
        return false;
    }

    @Override
    boolean mayWriteBy(long time) {
        return edges.after(clock()) <= time;
    }

    @Override
    long writeRows(KeyState state, long time) {
        if (state.first(HISTORY) == Times.END
                && WindowMetadata.of(state).lastTotals().isEmpty()) {
            return Times.END;
        }
        long end = edges.after(time - 1);
        if (end != time) {
            return end;
        }
        List<Version> rules = rulesAt(state, end - 1);
        if (rules.isEmpty()) {
            collector.countWithoutRule(
                    state.total(HISTORY, edges.floor(end - 1), end - 1, false).count());
        }
        long change = spec.emit() == Emit.CHANGE ? writeChanges(state, rules, end) : writeAll(state, rules, end);
        if (change > end) {
            change = Math.min(change, state.firstAtOrAfter(HISTORY, end));
            change = Math.min(change, common.nextChange(ownRules(state), end - 1));
        }
        return edges.after(Math.max(change, end));
    }

    /** Returns {@code end} if a window held an event, since the next may too. */
    private long writeAll(KeyState state, List<Version> rules, long end) {
        long change = Times.END;
        for (int i = 0; i < rules.size(); i++) {
            Version rule = rules.get(i);
            long start = edges.start(end, rule.window());
            Totals totals = total(state, rule, start, end - 1, end);
            if (totals.count() > 0) {
                writeIfMet(state, rule, start, end, totals);
                change = end;
            }
        }
        return change;
    }

    /** Returns the first time at which an event may leave one of the windows. */
    private long writeChanges(KeyState state, List<Version> rules, long end) {
        List<LastTotals> before = WindowMetadata.of(state).lastTotals();
        List<LastTotals> now = new ArrayList<>(rules.size());
        long leaves = Times.END;
        for (Version rule : rules) {
            long start = edges.start(end, rule.window());
            LastTotals current = new LastTotals(rule, total(state, rule, start, end - 1, end));
            writeChange(state, sameName(before, current), current, start, end);
            if (current.totals().count() > 0) {
                long oldest = state.firstAtOrAfter(HISTORY, Math.max(start, retention.since(state, end)));
                leaves = Math.min(leaves, oldest + Math.min(rule.window() - edges.slack(), retention.of(state)));
            }
            now.add(current);
        }
        now.sort(BY_NAME);
        for (LastTotals previous : before) {
            Version rule = previous.rule();
            if (sameName(now, previous) == null && previous.meetsCondition()) {
                write(
                        state,
                        rule,
                        edges.start(end, rule.window()),
                        end,
                        new Totals(),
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
        boolean changed = differ(previous == null ? new Totals() : previous.totals(), current.totals());
        if (wasMet && !current.meetsCondition()) {
            write(state, current.rule(), start, end, current.totals(), true);
            countIfUndecided(state, current.rule(), start, end, () -> 1);
        } else if (changed || (previous != null && !wasMet && current.meetsCondition())) {
            writeIfMet(state, current.rule(), start, end, current.totals());
        }
    }

    /** Whether an empty window's row has met a condition, such as {@code count < 1}, that a later row must clear. */
    private static boolean awaitsClearing(LastTotals empty, @Nullable LastTotals previous) {
        return previous != null && !empty.rule().when().isEmpty() && empty.meetsCondition();
    }

    private static @Nullable LastTotals sameName(List<LastTotals> sorted, LastTotals wanted) {
        int at = Collections.binarySearch(sorted, wanted, BY_NAME);
        return at < 0 ? null : sorted.get(at);
    }

    private boolean differ(Totals one, Totals other) {
        if (one.count() == 0 || other.count() == 0) {
            return one.count() != other.count();
        }
        if (one.count() != other.count() && spec.aggregates().contains(Aggregate.COUNT)) {
            return true;
        }
        for (Aggregate aggregate : spec.aggregates()) {
            BigDecimal figure = aggregate.of(one);
            BigDecimal otherFigure = aggregate.of(other);
            if (figure == null || otherFigure == null || figure.compareTo(otherFigure) != 0) {
                return true;
            }
        }
        return false;
    }

    private void writeIfMet(KeyState state, Version rule, long start, long end, Totals totals) {
        if (Threshold.allMet(rule.when(), totals)) {
            write(state, rule, start, end, totals, false);
        } else {
            countIfUndecided(state, rule, start, end, () -> 1);
        }
    }

    private void write(KeyState state, Version rule, long start, long end, Totals totals, boolean cleared) {
        boolean partial = isPartial(state, start, end);
        collector.write(
                new WindowRow(state.key(), rule.name(), start, end, totals, null, null, partial, false, cleared));
    }
}
