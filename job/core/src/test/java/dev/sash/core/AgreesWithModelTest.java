package dev.sash.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.item.Item;
import dev.sash.core.item.Rule;
import dev.sash.core.item.RulesMark;
import dev.sash.core.model.Scenario;
import dev.sash.core.model.Scenario.Shape;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.Question;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.value.Aggregate;
import dev.sash.core.value.Times;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/** Every pipeline against the brute-force model, through restores, rescaling and spills. A failure prints its seed. */
@PropertyDefaults(tries = 600, shrinking = ShrinkingMode.OFF)
class AgreesWithModelTest {
    private static final List<JoinMode> MODES = List.copyOf(EnumSet.complementOf(EnumSet.of(JoinMode.ASOF)));
    private static final List<List<Aggregate>> AGGREGATES = List.of(
            List.of(Aggregate.values()),
            List.of(Aggregate.SUM, Aggregate.COUNT),
            List.of(Aggregate.COUNT),
            List.of(Aggregate.MAX),
            List.of(Aggregate.AVG));

    @Property(seed = "1")
    void rolling(@ForAll long seed) {
        Random random = new Random(seed);
        check(windows(Pipeline.ROLLING, pick(random, List.of(Emit.FINAL, Emit.ARRIVAL)), random), random);
    }

    @Property(seed = "2")
    void sliding(@ForAll long seed) {
        Random random = new Random(seed);
        check(windows(Pipeline.SLIDING, pick(random, List.of(Emit.FINAL, Emit.CHANGE)), random), random);
    }

    @Property(seed = "3")
    void intervalJoin(@ForAll long seed) {
        Random random = new Random(seed);
        long lower = random.nextInt(3) == 0 ? 0 : random.nextInt(21) - 14;
        long upper = lower + (random.nextInt(4) == 0 ? 0 : random.nextInt(15));
        check(new JoinSpec.Interval(pick(random, List.of(JoinMode.values())), lower, upper), random);
    }

    @Property(seed = "4")
    void windowJoin(@ForAll long seed) {
        Random random = new Random(seed);
        check(new JoinSpec.Window(pick(random, MODES), 1 + random.nextInt(30), random.nextInt(41) - 20), random);
    }

    @Property(seed = "5")
    void ttlJoin(@ForAll long seed) {
        Random random = new Random(seed);
        Emit emit = pick(random, List.of(Emit.FINAL, Emit.CHANGELOG));
        check(new JoinSpec.Ttl(pick(random, MODES), memory(random), memory(random), emit), random);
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
                pick(random, AGGREGATES),
                emit);
    }

    private static void check(Question question, Random random) {
        // One case in ten has keys with several pages; the others are small enough to restore at every step.
        boolean large = random.nextInt(10) == 0;
        int records = large ? 300 + random.nextInt(400) : 1 + random.nextInt(80);
        boolean hasIds = question instanceof WindowSpec && random.nextInt(5) == 0;
        int span = 1 + random.nextInt(300);
        // Which of two events with one id is the resend depends on their order, so ids come in order.
        int disorder = hasIds ? 0 : random.nextInt(12);
        Shape shape =
                new Shape(records, 1 + random.nextInt(large ? 2 : 6), span, disorder, random.nextBoolean(), hasIds);
        Scenario scenario = Scenario.random(question, shape, random.nextLong());
        int restoreEvery = pick(random, large ? List.of(50, 10_000) : List.of(1, 1, 10, 10_000));

        Job job = new Job(question, hasIds ? 0 : random.nextInt(3) * 7);
        List<Item> readAgain = new ArrayList<>();
        for (Item item : scenario.items()) {
            job.send(item);
            if (item instanceof Rule rule) {
                readAgain.add(rule.asReread());
            }
            if (random.nextInt(restoreEvery) == 0 || item instanceof RulesMark) {
                job.restore(question, pick(random, List.of(1, 2, 3, 6)), pick(random, List.of(Job.PLENTY, 4000L, 1L)));
                job.send(random.nextBoolean() ? readAgain.toArray(Item[]::new) : new Item[0])
                        .rulesRead();
            } else if (random.nextInt(8) == 0) {
                job.snapshot();
            }
        }

        assertThat(job.takeLines()).as("%s", question).isEqualTo(scenario.expected());
        assertThat(job.rejects).isEmpty();
        // Only rules outlive time, and they go with their input.
        job.send(RulesMark.NO_RULES).advance(Times.END);
        assertThat(job.footprint()).isZero();
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
