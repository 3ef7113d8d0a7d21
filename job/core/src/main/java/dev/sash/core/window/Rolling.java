package dev.sash.core.window;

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
import dev.sash.core.value.Amount;
import dev.sash.core.value.Times;
import java.util.List;
import java.util.function.LongSupplier;

/** A row for each event at t, over {@code [t - W, t]}. */
public final class Rolling extends Windows {
    public Rolling(
            WindowSpec spec, ClockSpec clock, LongSupplier completeSince, Storage storage, ResultCollector collector) {
        super(spec, clock, completeSince, storage, collector);
    }

    @Override
    boolean needsRulesNow(Event event) {
        return spec.emit() == Emit.ARRIVAL || event.time() <= clock();
    }

    @Override
    long take(KeyState state, Event event) {
        long time = event.time();
        if (!needsRulesNow(event)) {
            add(state, event, event.kept());
            return time;
        }
        if (time < retention.commonSince(state, clock())
                || time < clock() - Math.max(retention.commonWindow(), clockSpec.grace())) {
            rejectLate(event, "it is older than --max-window and --grace");
            return REJECTED;
        }
        add(state, event, null);
        List<Version> rules = rulesAt(state, time);
        if (rules.isEmpty()) {
            collector.countWithoutRule(1);
        }
        for (Version rule : rules) {
            long start = time - rule.window();
            Totals totals = total(state, rule, start, time, clock());
            if (Threshold.allMet(rule.when(), totals)) {
                boolean partial = isPartial(state, start, clock());
                collector.write(new WindowRow(
                        state.key(),
                        rule.name(),
                        start,
                        time,
                        totals,
                        event.amount(),
                        event.kept(),
                        partial,
                        time <= clock()));
            } else {
                countIfUndecided(state, rule, start, clock(), () -> 1);
            }
        }
        return Math.max(clock() + 1, expiry(time, retention.of(state)));
    }

    @Override
    long writeRows(KeyState state, long time) {
        if (spec.emit() == Emit.ARRIVAL) {
            return Times.END;
        }
        long next = state.firstAtOrAfter(HISTORY, time);
        if (next != time) {
            return next;
        }
        List<Version> rules = rulesAt(state, time);
        if (rules.isEmpty()) {
            collector.countWithoutRule(state.total(HISTORY, time, time, false).count());
        }
        for (int i = 0; i < rules.size(); i++) {
            writeRows(state, rules.get(i), time);
        }
        state.forgetTexts(HISTORY, time);
        return state.firstAtOrAfter(HISTORY, time + 1);
    }

    /** Events of the same millisecond count each other, so they share their totals. */
    private void writeRows(KeyState state, Version rule, long end) {
        long start = end - rule.window();
        Totals totals = total(state, rule, start, end, end);
        if (Threshold.allMet(rule.when(), totals)) {
            boolean partial = isPartial(state, start, end);
            state.forEach(
                    HISTORY,
                    end,
                    end,
                    (time, units, attos, kept) -> collector.write(new WindowRow(
                            state.key(),
                            rule.name(),
                            start,
                            end,
                            totals,
                            new Amount(units, attos),
                            kept,
                            partial,
                            false)));
        } else {
            countIfUndecided(
                    state,
                    rule,
                    start,
                    end,
                    () -> state.total(HISTORY, end, end, false).count());
        }
    }
}
