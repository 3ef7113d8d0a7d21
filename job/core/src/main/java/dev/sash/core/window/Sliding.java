package dev.sash.core.window;

import dev.sash.core.compute.Outlet;
import dev.sash.core.item.Event;
import dev.sash.core.row.WindowRow;
import dev.sash.core.rules.Version;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.store.Slot;
import dev.sash.core.store.Storage;
import dev.sash.core.value.Aggregate;
import dev.sash.core.value.Threshold;
import dev.sash.core.value.Times;
import dev.sash.core.value.Totals;
import dev.sash.core.value.WindowEdges;
import dev.sash.core.window.KeyNote.Standing;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** At each multiple of the slide, a row over {@code [end - W, end)}. A key sleeps through the slides that give it no row. */
public final class Sliding extends Windows {
    private static final Comparator<Standing> BY_NAME =
            Comparator.comparing(standing -> standing.rule().name());

    private final WindowEdges edges;

    public Sliding(WindowSpec spec, ClockSpec clock, LongSupplier completeSince, Storage storage, Outlet outlet) {
        super(spec, clock, completeSince, storage, outlet);
        edges = spec.edges();
    }

    /** Whether a window that ends after the event is already written. */
    @Override
    boolean needsRulesNow(Event event) {
        return event.time() < clock() && edges.after(event.time()) <= clock();
    }

    @Override
    long take(Slot slot, Event event) {
        long end = edges.after(Math.max(event.time(), clock()));
        if (needsRulesNow(event)) {
            if (!willCount(slot, event.time(), end)) {
                rejectLate(event, "every window that holds it has been written");
                return REJECTED;
            }
            outlet.countWithoutRule(rulesAt(slot, end - 1).isEmpty() ? 1 : 0);
        }
        add(slot, event, null);
        return end;
    }

    /** Whether a window from that end on covers the time, by the rules that are known. With none, one may yet come. */
    private boolean willCount(Slot slot, long time, long firstEnd) {
        for (long end = firstEnd;
                time >= retention.since(slot, end);
                end = edges.after(common.nextChange(ownRules(slot), end - 1))) {
            long longest = rulesAt(slot, end - 1).stream()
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
    long writeRows(Slot slot, long time) {
        if (slot.first(HISTORY) == Times.END && KeyNote.of(slot).standing().isEmpty()) {
            return Times.END;
        }
        long end = edges.after(time - 1);
        if (end != time) {
            return end;
        }
        List<Version> rules = rulesAt(slot, end - 1);
        if (rules.isEmpty()) {
            outlet.countWithoutRule(
                    slot.total(HISTORY, edges.floor(end - 1), end - 1, false).count());
        }
        long change = spec.emit() == Emit.CHANGE ? writeChanges(slot, rules, end) : writeAll(slot, rules, end);
        if (change > end) {
            change = Math.min(change, slot.firstAtOrAfter(HISTORY, end));
            change = Math.min(change, common.nextChange(ownRules(slot), end - 1));
        }
        return edges.after(Math.max(change, end));
    }

    /** Returns {@code end} if a window held an event, since the next may too. */
    private long writeAll(Slot slot, List<Version> rules, long end) {
        long change = Times.END;
        for (int i = 0; i < rules.size(); i++) {
            Version rule = rules.get(i);
            long start = edges.start(end, rule.window());
            Totals totals = total(slot, rule, start, end - 1, end);
            if (totals.count() > 0) {
                writeIfMet(slot, rule, start, end, totals);
                change = end;
            }
        }
        return change;
    }

    /** Returns the first time at which an event may leave one of the windows. */
    private long writeChanges(Slot slot, List<Version> rules, long end) {
        List<Standing> before = KeyNote.of(slot).standing();
        List<Standing> now = new ArrayList<>(rules.size());
        long leaves = Times.END;
        for (Version rule : rules) {
            long start = edges.start(end, rule.window());
            Standing current = new Standing(rule, total(slot, rule, start, end - 1, end));
            writeChange(slot, sameName(before, current), current, start, end);
            if (current.totals().count() > 0) {
                long oldest = slot.firstAtOrAfter(HISTORY, Math.max(start, retention.since(slot, end)));
                leaves = Math.min(leaves, oldest + Math.min(rule.window() - edges.slack(), retention.of(slot)));
            }
            now.add(current);
        }
        now.sort(BY_NAME);
        for (Standing previous : before) {
            Version rule = previous.rule();
            if (sameName(now, previous) == null && previous.meetsCondition()) {
                write(
                        slot,
                        rule,
                        edges.start(end, rule.window()),
                        end,
                        new Totals(),
                        !rule.when().isEmpty());
            }
        }
        now.removeIf(current -> current.totals().count() == 0 && !awaitsClearing(current, sameName(before, current)));
        if (!now.equals(before)) {
            KeyNote.setStanding(slot, now);
        }
        return leaves;
    }

    /** With no previous standing, the window was empty and the key's last row, if any, needs no clearing. */
    private void writeChange(Slot slot, @Nullable Standing previous, Standing current, long start, long end) {
        boolean wasMet = previous != null && previous.meetsCondition();
        boolean changed = differ(previous == null ? new Totals() : previous.totals(), current.totals());
        if (wasMet && !current.meetsCondition()) {
            write(slot, current.rule(), start, end, current.totals(), true);
            countIfUndecided(slot, current.rule(), start, end, () -> 1);
        } else if (changed || (previous != null && !wasMet && current.meetsCondition())) {
            writeIfMet(slot, current.rule(), start, end, current.totals());
        }
    }

    /** Whether an empty window's row has met a condition, such as {@code count < 1}, that a later row must clear. */
    private static boolean awaitsClearing(Standing empty, @Nullable Standing previous) {
        return previous != null && !empty.rule().when().isEmpty() && empty.meetsCondition();
    }

    private static @Nullable Standing sameName(List<Standing> sorted, Standing wanted) {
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

    private void writeIfMet(Slot slot, Version rule, long start, long end, Totals totals) {
        if (Threshold.allMet(rule.when(), totals)) {
            write(slot, rule, start, end, totals, false);
        } else {
            countIfUndecided(slot, rule, start, end, () -> 1);
        }
    }

    private void write(Slot slot, Version rule, long start, long end, Totals totals, boolean cleared) {
        boolean partial = isPartial(slot, start, end);
        outlet.write(new WindowRow(slot.key(), rule.name(), start, end, totals, null, null, partial, false, cleared));
    }
}
