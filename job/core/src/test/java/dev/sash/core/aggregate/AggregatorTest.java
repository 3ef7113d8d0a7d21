package dev.sash.core.aggregate;

import static dev.sash.core.Given.event;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.Job;
import dev.sash.core.record.Event;
import dev.sash.core.row.WindowRow;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.WindowSpec;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** The store caches, moves and stores an accumulator that it does not know. */
class AggregatorTest {
    private static final Aggregator STDDEV = new Stddev();

    @Property(seed = "1", tries = 24, shrinking = ShrinkingMode.OFF)
    void agreesWithBruteForceThroughSpillsRestoresAndChangesOfTheAggregates(@ForAll long seed) {
        Random random = new Random(seed);
        long window = 1L + random.nextInt(random.nextBoolean() ? 100 : 4000);
        WindowSpec spec = rolling(window, List.of(STDDEV), Emit.ARRIVAL);
        Job job = new Job(spec, 0).rulesRead();
        List<Event> events = new ArrayList<>();
        for (int step = 0; step < 5000; step++) {
            long time = (long) step - (random.nextInt(10) == 0 ? random.nextInt(50) : 0);
            events.add(event("k", time, BigDecimal.valueOf(random.nextLong() / 16, random.nextInt(19))));
            WindowRow row = (WindowRow)
                    job.send(events.getLast()).advance(step - 60).takeRows().getFirst();
            if (spec.aggregates().contains(STDDEV) && random.nextInt(50) == 0) {
                assertThat(STDDEV.result(row.totals())).isEqualTo(byDefinition(events, time - window, time));
            }
            if (random.nextInt(300) == 0) {
                List<List<Aggregator>> choices =
                        List.of(List.of(STDDEV), List.of(StandardAggregator.MAX, STDDEV), Aggregators.ALL);
                spec = rolling(window, choices.get(random.nextInt(3)), Emit.ARRIVAL);
                job.restore(
                                spec,
                                1 + random.nextInt(2),
                                List.of(Job.PLENTY, 20_000L, 1L).get(random.nextInt(3)))
                        .rulesRead();
            }
        }
    }

    @Test
    void anAccumulatorThatIsAddedAtARestoreReadsEachStoredPageOnlyOnce() {
        WindowSpec before = rolling(50_000, Aggregators.ALL, Emit.FINAL);
        Job job = new Job(before, 0).restore(before, 1, 100_000).rulesRead();
        for (int time = 0; time < 60_000; time++) {
            job.send(event("k", time, time % 2)).advance(time).takeRows();
        }
        WindowSpec after = rolling(50_000, List.of(STDDEV), Emit.FINAL);
        job.restore(after, 1, 1)
                .rulesRead()
                .send(event("k", 60_000, 0))
                .advance(60_000)
                .takeRows();

        long reads = job.restore(after, 1, 100_000).rulesRead().tables.reads();
        assertThat(job.send(event("k", 60_001, 1)).advance(60_001).takeLines())
                .containsExactly("k 10001..60001 amount=1 stddev=0.500005");
        assertThat(job.tables.reads() - reads).isLessThan(12);
    }

    private static WindowSpec rolling(long window, List<Aggregator> aggregators, Emit emit) {
        return new WindowSpec(Pipeline.ROLLING, window, window + 100, true, 0, 0, null, aggregators, emit);
    }

    /** From the squared distances to the mean. Each is scaled by the count, which keeps it exact. */
    private static BigDecimal byDefinition(List<Event> events, long from, long to) {
        List<BigDecimal> amounts = events.stream()
                .filter(event -> from <= event.time() && event.time() <= to)
                .map(event -> event.amount().toBigDecimal())
                .toList();
        if (amounts.size() < 2) {
            return null;
        }
        BigDecimal count = BigDecimal.valueOf(amounts.size());
        BigDecimal sum = amounts.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
        return amounts.stream()
                .map(amount -> amount.multiply(count).subtract(sum).pow(2))
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .divide(count.pow(2).multiply(count.subtract(BigDecimal.ONE)), Stddev.PRECISION)
                .sqrt(Stddev.PRECISION)
                .setScale(9, RoundingMode.HALF_EVEN);
    }
}
