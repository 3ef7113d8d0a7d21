package dev.sash.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.aggregate.Aggregator;
import dev.sash.core.aggregate.Aggregators;
import dev.sash.core.aggregate.StandardAggregator;
import dev.sash.core.aggregate.Stddev;
import dev.sash.core.aggregate.Totals;
import dev.sash.core.expr.Threshold;
import dev.sash.core.model.Model;
import dev.sash.core.model.Scenario;
import dev.sash.core.model.Scenario.Shape;
import dev.sash.core.record.Item;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Rule;
import dev.sash.core.record.RulesMark;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.value.Times;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;

/**
 * Every pipeline against the brute-force model, through restores, rescaling, spills and pauses of the timers. A failure
 * prints its seed.
 */
@PropertyDefaults(tries = 600, shrinking = ShrinkingMode.OFF)
class AgreesWithModelTest {
    private static final List<JoinMode> MODES = List.copyOf(EnumSet.complementOf(EnumSet.of(JoinMode.ASOF)));
    private static final List<List<Aggregator>> AGGREGATES = List.of(
            Aggregators.ALL,
            List.of(StandardAggregator.SUM, StandardAggregator.COUNT),
            List.of(StandardAggregator.COUNT),
            List.of(StandardAggregator.MAX),
            List.of(StandardAggregator.AVG));

    @Property(seed = "1")
    void rolling(@ForAll long seed) {
        onTime(Pipeline.ROLLING, new Random(seed));
    }

    @Property(seed = "2")
    void sliding(@ForAll long seed) {
        onTime(Pipeline.SLIDING, new Random(seed));
    }

    @Property(seed = "3")
    void intervalJoin(@ForAll long seed) {
        onTime(Pipeline.INTERVAL_JOIN, new Random(seed));
    }

    @Property(seed = "4")
    void windowJoin(@ForAll long seed) {
        onTime(Pipeline.WINDOW_JOIN, new Random(seed));
    }

    @Property(seed = "5")
    void ttlJoin(@ForAll long seed) {
        onTime(Pipeline.TTL_JOIN, new Random(seed));
    }

    @Property(seed = "6", tries = 2500)
    void withLateRecordsAndRules(@ForAll long seed) {
        Random random = new Random(seed);
        QuerySpec query = query(pick(random, List.of(Pipeline.values())), random);
        // A late record of a TTL join has the clock's millisecond, and no nanos.
        boolean everyFeature = query.pipeline() != Pipeline.TTL_JOIN && random.nextBoolean();
        Scenario scenario = scenario(query, everyFeature, 10 + random.nextInt(60), random);
        check(scenario, scenario.itemsWithClockBehindNewest(random.nextInt(10)), random);
    }

    @Property(seed = "7")
    void withRulesLongerThanTheDefaultHistory(@ForAll long seed) {
        Random random = new Random(seed);
        WindowSpec spec = (WindowSpec) query(random.nextBoolean() ? Pipeline.ROLLING : Pipeline.SLIDING, random);
        Shape shape = new Shape(1 + random.nextInt(80), 1 + random.nextInt(6), 1 + random.nextInt(300), 5, true);
        Scenario scenario =
                Scenario.random(spec, shape, random.nextLong()).withRulesFirst().withShortDefaultHistory();
        check(scenario, scenario.items(), random);
    }

    @Property(seed = "8", tries = 300)
    void acrossChangesOfTheClocks(@ForAll long seed) {
        Random random = new Random(seed);
        QuerySpec query = random.nextBoolean()
                ? new JoinSpec.Window(pick(random, MODES), 1 + random.nextInt(3), 0, null)
                : new WindowSpec(
                        Pipeline.SLIDING,
                        4,
                        12,
                        true,
                        1 + random.nextInt(2),
                        0,
                        null,
                        AGGREGATES.get(1),
                        pick(random, List.of(Emit.FINAL, Emit.CHANGE)));
        Scenario scenario = Scenario.random(query, new Shape(60, 3, 24, 3, true), random.nextLong())
                .aroundAClockChange(random);
        check(scenario, scenario.items(), random);
    }

    @Property(seed = "9", tries = 300)
    void withAnAggregatorThatHasItsOwnAccumulator(@ForAll long seed) {
        Random random = new Random(seed);
        WindowSpec spec = (WindowSpec) query(random.nextBoolean() ? Pipeline.ROLLING : Pipeline.SLIDING, random);
        List<Aggregator> aggregators = List.of(new Stddev());
        WindowSpec changed = new WindowSpec(
                spec.pipeline(),
                spec.window(),
                spec.maxWindow(),
                true,
                spec.slide(),
                spec.offset(),
                null,
                aggregators,
                spec.emit());
        Scenario scenario = scenario(changed, random.nextBoolean(), random.nextInt(12), random);
        check(scenario, scenario.items(), random);
    }

    @Tag("slow")
    @Property(tries = 1)
    void withASeedOfItsOwn() {
        Random seeds = new Random(Seeds.fresh());
        for (int i = 0; i < 1000; i++) {
            onTime(pick(seeds, List.of(Pipeline.values())), new Random(seeds.nextLong()));
            withLateRecordsAndRules(seeds.nextLong());
            withRulesLongerThanTheDefaultHistory(seeds.nextLong());
            acrossChangesOfTheClocks(seeds.nextLong());
        }
    }

    private static void onTime(Pipeline pipeline, Random random) {
        Scenario scenario = scenario(query(pipeline, random), random.nextBoolean(), random.nextInt(12), random);
        check(scenario, scenario.items(), random);
    }

    static QuerySpec query(Pipeline pipeline, Random random) {
        return switch (pipeline) {
            case ROLLING -> windows(pipeline, pick(random, List.of(Emit.FINAL, Emit.ARRIVAL)), random);
            case SLIDING -> windows(pipeline, pick(random, List.of(Emit.FINAL, Emit.CHANGE)), random);
            case INTERVAL_JOIN -> {
                long lower = random.nextInt(3) == 0 ? 0 : random.nextInt(21) - 14;
                long upper = lower + (random.nextInt(4) == 0 ? 0 : random.nextInt(15));
                yield new JoinSpec.Interval(pick(random, List.of(JoinMode.values())), lower, upper);
            }
            case WINDOW_JOIN ->
                new JoinSpec.Window(pick(random, MODES), 1 + random.nextInt(30), random.nextInt(41) - 20, null);
            case TTL_JOIN ->
                new JoinSpec.Ttl(
                        pick(random, MODES),
                        memory(random),
                        memory(random),
                        pick(random, List.of(Emit.FINAL, Emit.CHANGELOG)));
        };
    }

    private static JoinSpec.Memory memory(Random random) {
        return new JoinSpec.Memory(
                random.nextInt(8) == 0 ? Times.FOREVER : 1 + random.nextInt(25), random.nextBoolean());
    }

    private static WindowSpec windows(Pipeline pipeline, Emit emit, Random random) {
        long maxWindow = 1L + random.nextInt(pick(random, List.of(10, 60, 200)));
        long slide = pipeline == Pipeline.SLIDING ? 1 + random.nextInt(15) : 0;
        return new WindowSpec(
                pipeline,
                random.nextInt(3) == 0 ? 0 : 1 + random.nextLong(maxWindow),
                maxWindow,
                true,
                slide,
                slide == 0 ? 0 : random.nextInt(31) - 15,
                null,
                pick(random, AGGREGATES),
                emit);
    }

    /** One case in ten has keys with several pages; the others are small enough to restore at every step. */
    private static Scenario scenario(QuerySpec query, boolean everyFeature, int disorder, Random random) {
        boolean large = random.nextInt(10) == 0;
        int records = large ? 300 + random.nextInt(400) : 1 + random.nextInt(80);
        boolean hasIds = query instanceof WindowSpec && random.nextInt(5) == 0;
        int keys = 1 + random.nextInt(large ? 2 : 6);
        Shape shape = new Shape(records, keys, 1 + random.nextInt(300), disorder, everyFeature, hasIds);
        return Scenario.random(query, shape, random.nextLong());
    }

    private static void check(Scenario scenario, List<Item> items, Random random) {
        QuerySpec query = scenario.query();
        int restoreEvery =
                pick(random, scenario.records().size() > 200 ? List.of(50, 10_000) : List.of(1, 1, 10, 10_000));
        long grace = random.nextInt(3) * 7L;
        Job job = new Job(query, grace);
        if (random.nextBoolean()) {
            job.pauses = keys -> random.nextInt(2) == 0;
        }
        List<Item> readAgain = new ArrayList<>();
        for (Item item : items) {
            if (item instanceof Rule rule) {
                // A late rule applies to the rows that are not yet written, and the model knows no pauses.
                job.fireAllIfLate(rule);
                readAgain.add(rule.asReread());
            }
            job.send(item);
            if (random.nextInt(restoreEvery) == 0 || item instanceof RulesMark) {
                job.restore(query, pick(random, List.of(1, 2, 3, 6)), pick(random, List.of(Job.PLENTY, 4000L, 1L)));
                job.send(random.nextBoolean() ? readAgain.toArray(Item[]::new) : new Item[0])
                        .rulesRead();
            } else if (random.nextInt(8) == 0) {
                job.snapshot();
            }
        }
        job.pauses = keys -> false;
        Model.Outcome expected = Model.outcome(query, grace, items);
        assertThat(job.advance(Times.END).takeLines())
                .as("%s", query)
                .isEqualTo(Model.describe(query, expected.rows()));
        assertThat(job.rejected).containsExactlyInAnyOrderElementsOf(expected.tooLate());

        // Only rules outlive time, and they go with their input. So does the row of an empty window that meets one.
        if (query.emit() != Emit.CHANGE || scenario.records().stream().noneMatch(AgreesWithModelTest::isMetWhenEmpty)) {
            job.send(RulesMark.NO_RULES).advance(Times.END);
            assertThat(job.footprint()).isZero();
        }
    }

    private static boolean isMetWhenEmpty(Keyed record) {
        return record instanceof Rule rule
                && !rule.when().isEmpty()
                && Threshold.allMet(rule.when(), Totals.standard());
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
