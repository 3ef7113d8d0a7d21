package dev.sash.flink.approach.stock;

import static dev.sash.core.spec.JoinMode.FULL;
import static dev.sash.core.spec.JoinMode.INNER;
import static dev.sash.core.spec.JoinMode.LEFT;
import static dev.sash.flink.approach.stock.Cell.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.model.Scenario;
import dev.sash.core.record.Event;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Rule;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.value.Times;
import dev.sash.flink.spec.Approach;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The approach changes the cost, never the answer. */
@Timeout(60)
class SameRowsTest {
    @RegisterExtension
    static final MiniClusterExtension CLUSTER = ApproachRun.cluster();

    private static final Scenario.Shape SHAPE = new Scenario.Shape(900, 24, 600, 40, false);
    private static final long SEED = 4;

    static Stream<QuerySpec> everyCellAndMode() {
        return Stream.concat(
                Stream.of(Cell.rolling(25, 90), Cell.sliding(25, 90, 10, 3)),
                Stream.of(JoinMode.values())
                        .filter(mode -> mode != JoinMode.ASOF)
                        .flatMap(mode -> Stream.of(
                                new JoinSpec.Interval(mode, -7, 20),
                                new JoinSpec.Window(mode, 30, -4, null),
                                Cell.ttlJoin(mode, DAY, Times.FOREVER))));
    }

    static Stream<QuerySpec> edges() {
        return Stream.of(
                Cell.rolling(0, 2000 * DAY),
                Cell.sliding(0, 40, 25, -5),
                Cell.sliding(1, 30, 1, 0),
                new JoinSpec.Interval(INNER, 0, 0),
                new JoinSpec.Interval(FULL, 0, 0),
                new JoinSpec.Interval(FULL, 5, 5),
                new JoinSpec.Interval(INNER, -30, -10),
                new JoinSpec.Interval(FULL, -30, -10),
                new JoinSpec.Interval(FULL, 10, 30),
                new JoinSpec.Interval(LEFT, -Times.LONGEST, Times.LONGEST),
                new JoinSpec.Window(FULL, 1, 0, null),
                new JoinSpec.Window(FULL, 2000 * DAY, 1500 * DAY, null));
    }

    @ParameterizedTest
    @MethodSource("everyCellAndMode")
    void everyApproachGivesTheModelsRows(QuerySpec query) throws Exception {
        assertSameRows(scenario(query, SEED));
    }

    static Stream<QuerySpec> daysOfAZone() {
        return Stream.of(Cell.sliding(4, 12, 1, 0), new JoinSpec.Window(FULL, 1, 0, null));
    }

    @ParameterizedTest
    @MethodSource("daysOfAZone")
    void alsoAcrossAChangeOfTheClocks(QuerySpec query) throws Exception {
        Scenario scenario = Scenario.random(query, new Scenario.Shape(300, 12, 24, 3, false), SEED);
        assertSameRows(scenario.aroundAClockChange(new Random(SEED)));
    }

    @ParameterizedTest
    @EnumSource(names = {"INNER", "FULL"})
    void alsoWhereNanosDecideTheBounds(JoinMode mode) throws Exception {
        assertSameRows(
                Scenario.random(new JoinSpec.Interval(mode, -1, 2), new Scenario.Shape(600, 8, 100, 5, true), SEED));
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("edges")
    void alsoAtTheEdgesOfTheOptions(QuerySpec query) throws Exception {
        assertSameRows(scenario(query, SEED + 1));
    }

    private static void assertSameRows(Scenario scenario) throws Exception {
        List<String> expected = scenario.expected();
        assertThat(expected).isNotEmpty();
        Stream<Cell> state = Stream.of(new Cell(Approach.STATE, scenario.query()));
        for (Cell cell : Stream.concat(state, Cell.serving(scenario.query())).toList()) {
            try (ApproachRun run =
                    new ApproachRun(cell.job()).send(scenario.items()).finish()) {
                assertThat(run.lines()).as("%s", cell.approach()).isEqualTo(expected);
                assertThat(run.rejects()).isEmpty();
            }
        }
    }

    /** Times lie on both sides of 1970, and more rules come first, out of order. */
    static Scenario scenario(QuerySpec query, long seed) {
        List<Keyed> records = new ArrayList<>();
        if (query instanceof WindowSpec spec) {
            Random random = new Random(seed);
            for (int i = 0; i < 10 * SHAPE.keys(); i++) {
                long window = i % 7 == 0 ? Rule.ENDED : 1 + random.nextLong(spec.maxWindow());
                records.add(new Rule("k" + i % (SHAPE.keys() - 4), random.nextInt(SHAPE.span() / 5) * 5L, window));
            }
            Collections.shuffle(records, random);
        }
        records.addAll(Scenario.random(query, SHAPE, seed).records());
        return new Scenario(
                query, records.stream().map(record -> moved(record, query)).toList());
    }

    private static Keyed moved(Keyed record, QuerySpec query) {
        long time = record.time() - SHAPE.span() / 2;
        if (record instanceof Event event) {
            String kept = query.pipeline() == Pipeline.ROLLING && time % 2 == 0 ? "{\"t\":\"';" + time + "\"}" : null;
            return new Event(event.key(), time, event.amount(), Utf8.ofNullable(kept), null, null);
        }
        if (record instanceof Rule rule) {
            return rule.time() == Rule.UNTIMED ? rule : new Rule(rule.key(), time, rule.window());
        }
        JoinRecord side = (JoinRecord) record;
        // Some keys on one side only, so that even a join that forgets nothing has unmatched records.
        String key = side.key().equals("k0") ? side.input().label() : side.key();
        return new JoinRecord(side.input(), key, time, side.json(), null);
    }
}
