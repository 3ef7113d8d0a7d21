package dev.sash.core.window;

import static dev.sash.core.window.History.EVENTS;

import dev.sash.core.aggregate.Totals;
import dev.sash.core.bytes.Utf8;
import dev.sash.core.compute.Computation;
import dev.sash.core.compute.ResultCollector;
import dev.sash.core.expr.Threshold;
import dev.sash.core.record.Event;
import dev.sash.core.row.WindowRow;
import dev.sash.core.rules.RuleResolver;
import dev.sash.core.rules.RuleVersion;
import dev.sash.core.spec.Emit;
import dev.sash.core.state.AmountCells;
import dev.sash.core.state.KeyState;
import dev.sash.core.state.RecordBlock;
import dev.sash.core.state.Store;
import dev.sash.core.value.Amount;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row for each event: when the clock reaches it, or on arrival if it is late or {@code --emit} says so. */
record PerEventEmitter(
        WindowPolicy policy,
        Emit emit,
        long grace,
        History history,
        RuleResolver<KeyState> resolver,
        ResultCollector collector)
        implements Emitter {
    @Override
    public boolean needsRulesNow(long time, long clock) {
        return emit == Emit.ARRIVAL || time <= clock;
    }

    @Override
    public @Nullable String whyTooLate(KeyState state, long time, long clock) {
        boolean tooLate = time < history.retention.everyKeySince(state, clock)
                || time < clock - Math.max(history.retention.everyKeyWindow(), grace);
        return tooLate ? "it is older than --max-window and --grace" : null;
    }

    @Override
    public long add(KeyState state, Event event, long clock) {
        long end = event.time();
        if (!needsRulesNow(end, clock)) {
            AmountCells.add(state, EVENTS, end, event.amount(), event.kept());
            return end;
        }
        AmountCells.add(state, EVENTS, end, event.amount(), null);
        List<RuleVersion> rules = resolver.inForce(state, end);
        if (rules.isEmpty()) {
            collector.countWithoutRule(1);
        }
        for (RuleVersion rule : rules) {
            long start = policy.start(end, rule);
            Totals totals = history.total(state, rule, start, end, clock);
            boolean partial = history.isPartial(state, start, clock);
            if (Threshold.allMet(rule.when(), totals)) {
                collector.write(new WindowRow(
                        state.key(),
                        rule.name(),
                        start,
                        end,
                        totals,
                        event.amount(),
                        event.kept(),
                        partial,
                        end <= clock,
                        false));
            } else if (partial) {
                history.countUndecided(state, rule, 1, clock);
            }
        }
        return Math.max(clock + 1, Computation.expiry(end, history.retention.of(state)));
    }

    @Override
    public long onTimer(KeyState state, long time) {
        long next = emit == Emit.ARRIVAL ? Store.NO_TIMER : state.firstAtOrAfter(EVENTS, time);
        if (next != time) {
            return next;
        }
        List<RuleVersion> rules = resolver.inForce(state, time);
        if (rules.isEmpty()) {
            collector.countWithoutRule(History.count(state, time, time));
        }
        for (int i = 0; i < rules.size(); i++) {
            writeRows(state, rules.get(i), time);
        }
        state.freeBytes(EVENTS, time);
        return state.firstAtOrAfter(EVENTS, time + 1);
    }

    /** Events of the same millisecond count each other, so they share their totals. */
    private void writeRows(KeyState state, RuleVersion rule, long end) {
        long start = policy.start(end, rule);
        Totals totals = history.total(state, rule, start, end, end);
        boolean partial = history.isPartial(state, start, end);
        if (Threshold.allMet(rule.when(), totals)) {
            state.forEach(EVENTS, end, end, (block, at) -> {
                Amount amount = AmountCells.amountAt(block, at);
                Utf8 kept = RecordBlock.textAt(block, at);
                collector.write(new WindowRow(
                        state.key(), rule.name(), start, end, totals, amount, kept, partial, false, false));
            });
        } else if (partial) {
            history.countUndecided(state, rule, History.count(state, end, end), end);
        }
    }
}
