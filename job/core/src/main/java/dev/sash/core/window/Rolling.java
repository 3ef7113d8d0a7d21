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
import dev.sash.core.value.Amount;
import dev.sash.core.value.Threshold;
import dev.sash.core.value.Times;
import dev.sash.core.value.Totals;
import java.util.List;
import java.util.function.LongSupplier;

/** A row for each event at t, over {@code [t - W, t]}. */
public final class Rolling extends Windows {
    public Rolling(WindowSpec spec, ClockSpec clock, LongSupplier completeSince, Storage storage, Outlet outlet) {
        super(spec, clock, completeSince, storage, outlet);
    }

    @Override
    boolean needsRulesNow(Event event) {
        return spec.emit() == Emit.ARRIVAL || event.time() <= clock();
    }

    @Override
    long take(Slot slot, Event event) {
        long time = event.time();
        if (!needsRulesNow(event)) {
            add(slot, event, event.kept());
            return time;
        }
        if (time < retention.commonSince(slot, clock())
                || time < clock() - Math.max(retention.commonWindow(), clockSpec.grace())) {
            rejectLate(event, "it is older than --max-window and --grace");
            return REJECTED;
        }
        add(slot, event, null);
        List<Version> rules = rulesAt(slot, time);
        if (rules.isEmpty()) {
            outlet.countWithoutRule(1);
        }
        for (Version rule : rules) {
            long start = time - rule.window();
            Totals totals = total(slot, rule, start, time, clock());
            if (Threshold.allMet(rule.when(), totals)) {
                boolean partial = isPartial(slot, start, clock());
                outlet.write(new WindowRow(
                        slot.key(),
                        rule.name(),
                        start,
                        time,
                        totals,
                        event.amount(),
                        event.kept(),
                        partial,
                        time <= clock()));
            } else {
                countIfUndecided(slot, rule, start, clock(), () -> 1);
            }
        }
        return Math.max(clock() + 1, expiry(time, retention.of(slot)));
    }

    @Override
    long writeRows(Slot slot, long time) {
        if (spec.emit() == Emit.ARRIVAL) {
            return Times.END;
        }
        long next = slot.firstAtOrAfter(HISTORY, time);
        if (next != time) {
            return next;
        }
        List<Version> rules = rulesAt(slot, time);
        if (rules.isEmpty()) {
            outlet.countWithoutRule(slot.total(HISTORY, time, time, false).count());
        }
        for (int i = 0; i < rules.size(); i++) {
            writeRows(slot, rules.get(i), time);
        }
        slot.forgetTexts(HISTORY, time);
        return slot.firstAtOrAfter(HISTORY, time + 1);
    }

    /** Events of the same millisecond count each other, so they share their totals. */
    private void writeRows(Slot slot, Version rule, long end) {
        long start = end - rule.window();
        Totals totals = total(slot, rule, start, end, end);
        if (Threshold.allMet(rule.when(), totals)) {
            boolean partial = isPartial(slot, start, end);
            slot.forEach(
                    HISTORY,
                    end,
                    end,
                    (time, units, attos, kept) -> outlet.write(new WindowRow(
                            slot.key(),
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
                    slot,
                    rule,
                    start,
                    end,
                    () -> slot.total(HISTORY, end, end, false).count());
        }
    }
}
