package dev.sash.core.window;

import dev.sash.core.aggregate.Aggregator;
import dev.sash.core.aggregate.Totals;
import dev.sash.core.compute.ResultCollector;
import dev.sash.core.rules.RuleVersion;
import dev.sash.core.state.KeyState;
import dev.sash.core.state.Series;
import java.util.List;
import java.util.function.LongSupplier;

/** The totals of each key's events, and whether they are complete. Ranges include both ends. */
final class History {
    /** {@link dev.sash.core.state.AmountCells}, with an event's kept fields until its row is written. */
    static final Series EVENTS = Series.FIRST;

    private static final Totals COUNT_ONLY = Totals.of(List.of());

    final Retention retention;

    private final Totals template;
    private final LongSupplier readSince;
    private final ResultCollector collector;

    /** Events before {@code readSince} may have been left unread. */
    History(List<Aggregator> aggregators, Retention retention, LongSupplier readSince, ResultCollector collector) {
        this.template = Totals.of(aggregators);
        this.retention = retention;
        this.readSince = readSince;
        this.collector = collector;
    }

    /** Totals that serve the job's aggregates and the rule's condition. */
    Totals emptyTotals(RuleVersion rule) {
        Totals totals = template.emptyCopy();
        for (int i = 0; i < rule.when().size(); i++) {
            totals.include(rule.when().get(i).aggregator().newAccumulator());
        }
        return totals;
    }

    Totals total(KeyState state, RuleVersion rule, long from, long to, long now) {
        return state.total(EVENTS, Math.max(from, retention.since(state, now)), to, emptyTotals(rule));
    }

    static long count(KeyState state, long from, long to) {
        return state.total(EVENTS, from, to, COUNT_ONLY.emptyCopy()).count();
    }

    boolean isPartial(KeyState state, long start, long now) {
        return start < completeSince(state, now);
    }

    /** For rows that were not written because partial totals did not meet their condition. */
    void countUndecided(KeyState state, RuleVersion rule, long rows, long now) {
        collector.countUndecided(state.key(), rule.name(), rows, completeSince(state, now) + rule.window());
    }

    private long completeSince(KeyState state, long now) {
        return Math.max(retention.since(state, now), readSince.getAsLong());
    }
}
