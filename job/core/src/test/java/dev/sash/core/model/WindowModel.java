package dev.sash.core.model;

import static java.util.stream.Collectors.groupingBy;

import dev.sash.core.aggregate.Aggregators;
import dev.sash.core.aggregate.Totals;
import dev.sash.core.expr.Threshold;
import dev.sash.core.record.Event;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Rule;
import dev.sash.core.row.Row;
import dev.sash.core.row.WindowRow;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.WindowSpec;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Rolling and sliding rows, each from a scan of the events and rules that had come when it was due. */
final class WindowModel {
    private final WindowSpec spec;
    private final long grace;
    private final Calendar calendar;
    private final Map<String, List<Arrival<Rule>>> rulesByKey;
    private final Set<String> names = new TreeSet<>(Set.of(Rule.UNNAMED));
    private final long longestWindow;
    private final List<Row> rows = new ArrayList<>();
    private final List<Keyed> tooLate = new ArrayList<>();

    WindowModel(WindowSpec spec, long grace, List<Arrival<Rule>> all) {
        this.spec = spec;
        this.grace = grace;
        this.calendar = new Calendar(spec.slide(), spec.offset(), spec.calendar());
        List<Arrival<Rule>> rules = all.stream()
                .filter(rule -> !spec.maxWindowGiven() || rule.record().window() <= spec.maxWindow())
                .toList();
        rulesByKey = rules.stream().collect(groupingBy(Arrival::key));
        rules.forEach(rule -> names.add(rule.record().name()));
        longestWindow = rules.stream().mapToLong(rule -> rule.record().window()).reduce(spec.maxWindow(), Math::max);
    }

    Model.Outcome outcome(List<Arrival<Event>> events) {
        events.stream().collect(groupingBy(Arrival::key)).forEach((key, all) -> {
            List<Arrival<Event>> own = taken(all);
            for (String name : own.isEmpty() ? Set.<String>of() : names) {
                if (spec.pipeline() == Pipeline.ROLLING) {
                    own.forEach(event -> roll(name, event, own));
                } else {
                    slide(key, name, own);
                }
            }
        });
        return new Model.Outcome(rows, tooLate);
    }

    private List<Arrival<Event>> taken(List<Arrival<Event>> events) {
        List<Arrival<Event>> taken = new ArrayList<>();
        for (Arrival<Event> event : events) {
            String id = event.record().id();
            long rememberedSince = Math.max(event.time(), event.clock()) - retention();
            boolean isResend = id != null
                    && taken.stream().anyMatch(old -> id.equals(old.record().id()) && old.time() >= rememberedSince);
            if (!isResend && isTooLate(event)) {
                tooLate.add(event.record());
            } else if (!isResend) {
                taken.add(event);
            }
        }
        return taken;
    }

    private boolean isTooLate(Arrival<Event> event) {
        if (spec.pipeline() == Pipeline.ROLLING) {
            return event.time() < event.clock() - Math.max(spec.maxWindow(), grace);
        }
        if (calendar.edgeAfter(event.time()) > event.clock()) {
            return false;
        }
        for (long end = calendar.edgeAfter(event.clock()); end - retention() <= event.time(); end += spec.slide()) {
            long longest = 0;
            for (String name : names) {
                Rule rule = inForce(event.key(), name, end - 1, other -> other.place() < event.place());
                longest = Math.max(longest, rule == null ? 0 : rule.window());
            }
            // A key with no rule may yet get one of any length.
            if (event.time() >= end - (longest == 0 ? spec.maxWindow() : longest)) {
                return false;
            }
        }
        return true;
    }

    private void roll(String name, Arrival<Event> arrival, List<Arrival<Event>> events) {
        Event event = arrival.record();
        long end = event.time();
        Predicate<Arrival<?>> known = arrival.isLate() || spec.emit() == Emit.ARRIVAL
                ? other -> other.place() <= arrival.place()
                : other -> other.clock() < end;
        Rule rule = inForce(event.key(), name, end, known);
        if (rule == null) {
            return;
        }
        long start = end - rule.window();
        long kept = Math.max(start, arrival.clock() - retention());
        Totals totals = total(events, kept, end, known);
        if (Threshold.allMet(rule.when(), totals)) {
            rows.add(new WindowRow(
                    event.key(),
                    name,
                    start,
                    end,
                    totals,
                    event.amount(),
                    event.kept(),
                    kept > start,
                    arrival.isLate(),
                    false));
        }
    }

    private void slide(String key, String name, List<Arrival<Event>> events) {
        long first = events.stream().mapToLong(Arrival::time).min().orElseThrow();
        long lastRuleTime = rulesByKey.values().stream()
                .flatMap(List::stream)
                .mapToLong(rule -> Math.max(rule.time(), rule.clock()))
                .reduce(first, Math::max);
        long last = events.stream().mapToLong(Arrival::time).reduce(lastRuleTime, Math::max);
        Changes changes = new Changes(key, name);
        for (long end = calendar.edgeAfter(first);
                end <= last + longestWindow + 3 * spec.slide();
                end = calendar.edgeAfter(end)) {
            long due = end;
            Predicate<Arrival<?>> known = other -> other.clock() < due;
            Rule rule = inForce(key, name, end - 1, known);
            Totals totals =
                    rule == null ? emptyTotals() : total(events, calendar.start(end, rule.window()), end - 1, known);
            if (spec.emit() == Emit.CHANGE) {
                changes.next(rule, end, totals);
            } else if (totals.count() > 0 && Threshold.allMet(rule.when(), totals)) {
                write(key, name, rule, end, totals, false);
            }
        }
    }

    /** The rows of {@code --emit change} for one key and name. */
    private final class Changes {
        private final String key;
        private final String name;
        private Rule lastRule;
        private Totals previous = emptyTotals();

        /** Whether a reader of the rows so far takes the key to have a total that meets its rule. */
        private boolean stands;

        /** Whether the key has had a total since its last row, or its rule's end, said that there is none. */
        private boolean followed;

        Changes(String key, String name) {
            this.key = key;
            this.name = name;
        }

        void next(Rule rule, long end, Totals totals) {
            boolean met = rule != null && Threshold.allMet(rule.when(), totals);
            if (rule == null && stands) {
                write(key, name, lastRule, end, totals, !lastRule.when().isEmpty());
            } else if (rule != null && stands && !met) {
                write(key, name, rule, end, totals, true);
            } else if (met && (differ(previous, totals) || (followed && !stands))) {
                write(key, name, rule, end, totals, false);
            }
            followed = totals.count() > 0 || (followed && met && !rule.when().isEmpty());
            stands = followed && met;
            lastRule = rule;
            previous = totals;
        }
    }

    private boolean differ(Totals one, Totals other) {
        if (one.count() == 0 || other.count() == 0) {
            return one.count() != other.count();
        }
        Comparator<BigDecimal> order = Comparator.nullsFirst(Comparator.naturalOrder());
        return spec.aggregates().stream()
                .anyMatch(aggregate -> order.compare(aggregate.result(one), aggregate.result(other)) != 0);
    }

    private void write(String key, String name, Rule rule, long end, Totals totals, boolean cleared) {
        long start = calendar.start(end, rule.window());
        rows.add(new WindowRow(key, name, start, end, totals, null, null, false, false, cleared));
    }

    private Totals total(List<Arrival<Event>> events, long from, long to, Predicate<Arrival<?>> known) {
        Totals totals = emptyTotals();
        for (Arrival<Event> event : events) {
            if (event.time() >= from && event.time() <= to && known.test(event)) {
                totals.add(event.record().amount());
            }
        }
        return totals;
    }

    private Totals emptyTotals() {
        return Totals.of(spec.aggregates()).includeKindsOf(Totals.of(Aggregators.ALL));
    }

    private Rule inForce(String key, String name, long time, Predicate<Arrival<?>> known) {
        for (String owner : List.of(key, Rule.EVERY_KEY)) {
            Rule latest = null;
            for (Arrival<Rule> arrival : rulesByKey.getOrDefault(owner, List.of())) {
                Rule rule = arrival.record();
                if (rule.name().equals(name)
                        && known.test(arrival)
                        && rule.time() <= time
                        && (latest == null || rule.time() == Rule.UNTIMED || rule.time() >= latest.time())) {
                    latest = rule;
                }
            }
            if (latest != null && latest.window() != Rule.ENDED) {
                return latest;
            }
        }
        return name.isEmpty() && spec.window() > 0 ? new Rule(key, Rule.UNTIMED, spec.window()) : null;
    }

    private long retention() {
        return longestWindow + grace;
    }
}
