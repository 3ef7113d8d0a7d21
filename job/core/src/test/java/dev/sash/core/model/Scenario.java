package dev.sash.core.model;

import dev.sash.core.aggregate.Aggregator;
import dev.sash.core.aggregate.StandardAggregator;
import dev.sash.core.bytes.Utf8;
import dev.sash.core.expr.Comparison;
import dev.sash.core.expr.Threshold;
import dev.sash.core.record.Event;
import dev.sash.core.record.Input;
import dev.sash.core.record.InputProgress;
import dev.sash.core.record.Item;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Rule;
import dev.sash.core.record.RulesMark;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.value.Amount;
import dev.sash.core.value.Times;
import dev.sash.core.value.WindowEdges;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/**
 * Seeded input for a question: out of order, and with equal times.
 *
 * @param records in the order read
 */
public record Scenario(QuerySpec query, List<Keyed> records) {
    /**
     * What the input looks like.
     *
     * @param span times lie from 0 up to this
     * @param disorder how far a record may arrive behind a later one
     * @param everyFeature whether to use what only the state approach serves: *, names and when. Join records get nanos
     */
    public record Shape(int records, int keys, int span, int disorder, boolean everyFeature, boolean hasIds) {
        public Shape(int records, int keys, int span, int disorder, boolean everyFeature) {
            this(records, keys, span, disorder, everyFeature, false);
        }
    }

    public static Scenario random(QuerySpec query, Shape shape, long seed) {
        Random random = new Random(seed);
        List<Keyed> records = new ArrayList<>();
        if (query instanceof WindowSpec spec) {
            for (int i = random.nextInt(2 * shape.keys() + 1); i > 0; i--) {
                long time = random.nextInt(3) == 0 ? Rule.UNTIMED : random.nextInt(shape.span());
                records.add(rule(spec, shape, time, random));
            }
        }
        for (int i = 0; i < shape.records(); i++) {
            long time = Math.max(0, (long) i * shape.span() / shape.records() - random.nextInt(shape.disorder() + 1));
            String key = "k" + random.nextInt(shape.keys());
            if (!(query instanceof WindowSpec spec)) {
                Input side = random.nextBoolean() ? Input.LEFT : Input.RIGHT;
                String keyOrNone = random.nextInt(20) == 0 ? "" : key;
                int nanos =
                        shape.everyFeature() ? List.of(0, 0, 1, 400, 999_999).get(random.nextInt(5)) : 0;
                records.add(new JoinRecord(side, keyOrNone, time, nanos, Utf8.of("{\"n\":" + i + "}"), null));
            } else if (random.nextInt(shape.records()) < 4 * shape.keys() + 4 && random.nextInt(3) == 0) {
                records.add(rule(spec, shape, time, random));
            } else {
                String kept = shape.everyFeature() && random.nextBoolean() ? "{\"n\":" + i + "}" : null;
                String id = shape.hasIds() ? "id" + random.nextInt(8) : null;
                records.add(new Event(
                        key,
                        time,
                        spec.needsAmounts() ? amount(random) : Amount.ZERO,
                        Utf8.ofNullable(kept),
                        id,
                        null));
            }
        }
        // A row on arrival does not wait for a rule that is still on its way.
        Scenario scenario = new Scenario(query, records);
        return query.emit() == Emit.ARRIVAL ? scenario.withRulesFirst() : scenario;
    }

    public Scenario withRulesFirst() {
        return new Scenario(
                query,
                records.stream()
                        .sorted(Comparator.comparing(record -> !(record instanceof Rule)))
                        .toList());
    }

    /** With no {@code --max-window}, so that most rules are longer than the default. */
    public Scenario withShortDefaultHistory() {
        WindowSpec spec = (WindowSpec) query;
        long window = Math.min(spec.window(), 3);
        return new Scenario(
                new WindowSpec(
                        spec.pipeline(),
                        window,
                        3,
                        false,
                        spec.slide(),
                        spec.offset(),
                        null,
                        spec.aggregates(),
                        spec.emit()),
                records);
    }

    /**
     * For a sliding job or a window join. The slide and the join's length become days of a zone, and all other times
     * quarters of a day, from three days before that zone changes its clocks.
     */
    public Scenario aroundAClockChange(Random random) {
        ZoneId zone = ZoneId.of(anyOf(new String[] {"Europe/Berlin", "America/Havana", "Australia/Lord_Howe"}, random));
        Instant change = zone.getRules()
                .nextTransition(Instant.parse(random.nextBoolean() ? "2024-01-01T00:00:00Z" : "2024-07-01T00:00:00Z"))
                .getInstant();
        long day = WindowEdges.DAY;
        long origin = change.atZone(zone)
                .toLocalDate()
                .minusDays(3)
                .atStartOfDay(zone)
                .toInstant()
                .toEpochMilli();
        long ahead = zone.getRules().getStandardOffset(change).getTotalSeconds() * 1000L;
        List<Keyed> moved = new ArrayList<>();
        for (Keyed record : records) {
            long time = origin + record.time() * day / 4 + (random.nextInt(7) - 3) * day / 48;
            if (record instanceof Rule rule) {
                moved.add(new Rule(
                        rule.key(),
                        rule.name(),
                        rule.time() == Rule.UNTIMED ? Rule.UNTIMED : time,
                        rule.window() * day / 4,
                        rule.when(),
                        null));
            } else if (record instanceof Event event) {
                moved.add(new Event(event.key(), time, event.amount()));
            } else {
                moved.add(new JoinRecord(record.input(), record.key(), time, ((JoinRecord) record).json(), null));
            }
        }
        if (query instanceof WindowSpec spec) {
            long slide = spec.slide() * day;
            return new Scenario(
                    new WindowSpec(
                            spec.pipeline(),
                            spec.window() * day / 4,
                            spec.maxWindow() * day / 4,
                            true,
                            slide,
                            Math.floorMod(-ahead, slide),
                            zone,
                            spec.aggregates(),
                            spec.emit()),
                    moved);
        }
        JoinSpec.Window join = (JoinSpec.Window) query;
        long length = join.length() * day;
        return new Scenario(new JoinSpec.Window(join.mode(), length, Math.floorMod(-ahead, length), zone), moved);
    }

    private static Rule rule(WindowSpec spec, Shape shape, long time, Random random) {
        long window = random.nextInt(6) == 0 ? Rule.ENDED : 1 + random.nextLong(spec.maxWindow());
        String key = "k" + random.nextInt(shape.keys());
        if (!shape.everyFeature()) {
            return new Rule(key, time, window);
        }
        Aggregator tested = spec.needsAmounts() ? anyOf(StandardAggregator.values(), random) : StandardAggregator.COUNT;
        Threshold threshold = new Threshold(tested, anyOf(Comparison.values(), random), BigDecimal.valueOf(2));
        return new Rule(
                random.nextInt(4) == 0 ? Rule.EVERY_KEY : key,
                List.of("", "", "a", "b").get(random.nextInt(4)),
                time,
                window,
                random.nextInt(4) == 0 ? List.of(threshold) : List.of(),
                null);
    }

    private static <T> T anyOf(T[] choices, Random random) {
        return choices[random.nextInt(choices.length)];
    }

    private static Amount amount(Random random) {
        return switch (random.nextInt(8)) {
            case 0 -> new Amount(Amount.ATTOS_PER_UNIT - 1, random.nextLong(Amount.ATTOS_PER_UNIT));
            case 1, 2 -> Amount.of(BigDecimal.valueOf(random.nextInt(2000) - 1000, 2));
            default -> new Amount(random.nextInt(5) - 1, 0);
        };
    }

    /** As {@link #items}, but the clock follows the newest record, so that records and rules come late. */
    public List<Item> itemsWithClockBehindNewest(long delay) {
        List<Item> items = new ArrayList<>();
        for (Item item : items()) {
            if (!(item instanceof InputProgress progress) || progress.ended()) {
                items.add(item);
            }
            if (item instanceof Keyed record && !(record instanceof Rule)) {
                items.add(InputProgress.upTo(record.input(), record.time() - delay));
            }
        }
        return items;
    }

    /** The records as one reader sends them: with rules marks, with progress reports as tight as leave none late, and ended. */
    public List<Item> items() {
        List<Input> timed = query instanceof WindowSpec ? List.of(Input.EVENTS) : List.of(Input.LEFT, Input.RIGHT);
        List<Item> backwards = new ArrayList<>();
        timed.forEach(input -> backwards.add(InputProgress.end(input)));
        int firstRules =
                (int) records.stream().takeWhile(Rule.class::isInstance).count();
        long least = Times.END;
        for (int i = records.size() - 1; i >= firstRules; i--) {
            Keyed record = records.get(i);
            if (record.time() < least && least != Times.END) {
                long watermark = least - 1;
                timed.forEach(input -> backwards.add(InputProgress.upTo(input, watermark)));
            }
            least = Math.min(least, record.time());
            backwards.add(record);
        }
        Collections.reverse(backwards);
        List<Item> items = new ArrayList<>(records.subList(0, firstRules));
        if (query instanceof WindowSpec) {
            items.add(0, new RulesMark(RulesMark.LIVE, false));
            items.add(new RulesMark(RulesMark.LIVE, true));
            items.add(InputProgress.upTo(Input.EVENTS, Times.START));
        }
        items.addAll(backwards);
        return items;
    }

    /** The right rows, as {@link Model#describe} gives them. */
    public List<String> expected() {
        return Model.describe(query, Model.rows(query, records));
    }
}
