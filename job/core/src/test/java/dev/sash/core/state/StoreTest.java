package dev.sash.core.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.MemoryTables;
import dev.sash.core.aggregate.Totals;
import dev.sash.core.bytes.Utf8;
import dev.sash.core.value.Amount;
import dev.sash.core.value.Times;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** A series several levels deep, against a plain list. */
class StoreTest {
    private record Stored(long time, Amount amount, Utf8 text) {}

    private final MemoryTables tables = new MemoryTables();

    @Property(seed = "1", tries = 48, shrinking = ShrinkingMode.OFF)
    void aSeriesIsASortedListThroughSpillsAndRestores(@ForAll long seed) {
        Random random = new Random(seed);
        List<Stored> list = new ArrayList<>();
        boolean extremes = random.nextBoolean();
        // Without these, and without spills, a series stays one block until it is full.
        boolean hasTexts = random.nextInt(3) == 0;
        boolean isJumbled = random.nextBoolean();
        boolean spills = random.nextBoolean();
        int length = random.nextInt(3000);
        Store store = open(random, spills);
        for (int step = 0; step < 6000; step++) {
            KeyState state = store.acquire("k");
            long time = random.nextInt(4) == 0 ? step - random.nextInt(isJumbled ? step + 1 : 90) : step / 3 * 3;
            if (random.nextInt(1000) == 0) {
                state.dropBefore(Series.SECOND, time / 2);
                list.removeIf(stored -> stored.time() < time / 2);
            } else if (random.nextInt(100) == 0) {
                compare(state, list, time - random.nextInt(isJumbled ? step + 1 : 150), time);
            } else if (random.nextInt(20) == 0) {
                compareTotals(state, list, step - 40 - length, step - 40, extremes); // A window that moves.
            } else {
                Amount amount = new Amount(random.nextLong() / 16, random.nextLong(Amount.ATTOS_PER_UNIT));
                Stored stored =
                        new Stored(time, amount, hasTexts && random.nextInt(40) == 0 ? Utf8.of("é" + step) : null);
                AmountCells.add(state, Series.SECOND, time, amount, stored.text());
                list.add(stored);
            }
            store.release(state, Store.NO_TIMER);
            if (random.nextInt(100) == 0) {
                store.snapshot();
                store = random.nextInt(3) == 0 ? open(random, spills) : store;
            }
        }
        store.forEachKey(state -> compare(state, list, Times.START, Times.END - 1));
        store.forEachKey(state -> state.dropBefore(Series.SECOND, Times.END));
        store.advance(0);
        store.fire((state, time) -> Store.NO_TIMER, states -> false);
        store.snapshot();
        assertThat(store.weight()).isZero();
        assertThat(tables.bytesHeld()).isZero();
    }

    private Store open(Random random, boolean spills) {
        long budget = List.of(Long.MAX_VALUE, Long.MAX_VALUE, 20_000L, 1L).get(spills ? random.nextInt(4) : 0);
        return new Store(new Storage(tables, 0, 0, 1, budget), in -> null, List.of());
    }

    private static void compareTotals(KeyState state, List<Stored> list, long from, long to, boolean extremes) {
        Totals totals = extremes ? Totals.standard() : Totals.of(List.of());
        for (Stored stored : list) {
            if (stored.time() >= from && stored.time() <= to) {
                totals.add(stored.amount());
            }
        }
        assertThat(state.total(Series.SECOND, from, to, totals.emptyCopy())).isEqualTo(totals);
    }

    private static void compare(KeyState state, List<Stored> list, long from, long to) {
        list.sort(Comparator.comparingLong(Stored::time));
        List<Stored> inRange = list.stream()
                .filter(stored -> stored.time() >= from && stored.time() <= to)
                .toList();
        Totals totals = Totals.standard();
        inRange.forEach(stored -> totals.add(stored.amount()));
        List<Stored> seen = new ArrayList<>();
        state.forEach(
                Series.SECOND,
                from,
                to,
                (block, at) -> seen.add(new Stored(
                        RecordBlock.timeAt(block, at),
                        AmountCells.amountAt(block, at),
                        RecordBlock.textAt(block, at))));

        assertThat(seen).isEqualTo(inRange);
        compareTotals(state, list, from, to, false);
        assertThat(state.total(Series.SECOND, from, to, Totals.standard())).isEqualTo(totals);
        assertThat(state.firstAtOrAfter(Series.SECOND, from))
                .isEqualTo(list.stream()
                        .mapToLong(Stored::time)
                        .filter(time -> time >= from)
                        .min()
                        .orElse(Series.NO_NEXT));
        assertThat(state.lastAtOrBefore(Series.SECOND, to))
                .isEqualTo(list.stream()
                        .mapToLong(Stored::time)
                        .filter(time -> time <= to)
                        .max()
                        .orElse(Series.NO_PREVIOUS));
    }
}
