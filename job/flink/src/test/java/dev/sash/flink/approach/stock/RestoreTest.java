package dev.sash.flink.approach.stock;

import static dev.sash.core.record.Input.EVENTS;
import static dev.sash.flink.approach.stock.Items.event;
import static dev.sash.flink.approach.stock.Items.ranges;
import static dev.sash.flink.approach.stock.Items.rules;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.model.Model;
import dev.sash.core.model.Scenario;
import dev.sash.core.record.InputProgress;
import dev.sash.core.record.Item;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.record.Rule;
import dev.sash.core.record.RulesMark;
import dev.sash.core.row.Row;
import dev.sash.core.row.WindowRow;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.value.Times;
import dev.sash.flink.spec.Approach;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a stock approach's savepoint holds, and what a job makes of it. */
@Timeout(60)
class RestoreTest {
    @RegisterExtension
    static final MiniClusterExtension CLUSTER = ApproachRun.cluster();

    private static final String WINDOW_CELLS = "dev.sash.flink.approach.stock.Cell#windows";
    private static final Map<String, String> ROCKSDB = Map.of("state.backend.type", "rocksdb");

    @TempDir
    Path folder;

    static Stream<Cell> everyOperator() {
        return Stream.concat(
                Cell.clocked(), Stream.of(new Cell(Approach.SQL, Cell.ttlJoin(JoinMode.FULL, Cell.DAY, Cell.DAY))));
    }

    @ParameterizedTest
    @MethodSource("everyOperator")
    void aRestoreAtAnotherParallelismGivesTheRowsOfAnUnbrokenRun(Cell cell) throws Exception {
        Scenario scenario = SameRowsTest.scenario(cell.query(), 7);
        List<Item> items = scenario.items();
        List<Item> before = items.subList(0, items.size() * 3 / 5);
        List<Row> rows = new ArrayList<>();
        String savepoint;
        try (ApproachRun first = new ApproachRun(cell.job(), 2, ROCKSDB).send(before)) {
            savepoint = first.savepoint(folder);
            rows.addAll(first.rows());
        }
        assertThat(rows).isNotEmpty();

        try (ApproachRun second = ApproachRun.restored(cell.job(), savepoint)) {
            if (cell.query() instanceof WindowSpec) {
                Rule[] again = before.stream().filter(Rule.class::isInstance).toArray(Rule[]::new);
                second.send(rules(RulesMark.LIVE, again));
            }
            second.send(items.subList(before.size(), items.size())).finish();
            assertThat(second.rejects()).isEmpty();
            rows.addAll(second.rows());
        }
        assertThat(Model.describe(cell.query(), rows)).isEqualTo(scenario.expected());
    }

    @ParameterizedTest
    @MethodSource("dev.sash.flink.approach.stock.Cell#clocked")
    void stateStopsGrowingAtASteadyLoadOfEverNewKeys(Cell cell) throws Exception {
        try (ApproachRun run = new ApproachRun(cell.job())) {
            if (cell.query() instanceof WindowSpec) {
                run.send(rules(RulesMark.LIVE, new Rule("busy", Rule.UNTIMED, 40)));
            }
            long early = sizeAfter(run, cell, 10_020, 10_620);
            long late = sizeAfter(run, cell, 10_620, 13_620);
            assertThat(late).isLessThan(early * 11 / 10);
        }
    }

    @Test
    void theTtlJoinFreesWhatHasExpired() throws Exception {
        assertThat(sizeAfterPauses(50)).isLessThan(sizeAfterPauses(Times.FOREVER) / 2);
    }

    private long sizeAfterPauses(long ttl) throws Exception {
        Cell cell = new Cell(Approach.SQL, Cell.ttlJoin(JoinMode.FULL, ttl, ttl));
        try (ApproachRun run = new ApproachRun(cell.job())) {
            long size = 0;
            for (int from = 0; from < 3000; from += 600) {
                Thread.sleep(60);
                size = sizeAfter(run, cell, from, from + 600);
            }
            return size;
        }
    }

    private long sizeAfter(ApproachRun run, Cell cell, int from, int to) throws Exception {
        List<Item> load = new ArrayList<>();
        for (int time = from; time < to; time++) {
            String key = time % 10 == 0 ? "busy" : "once" + time;
            for (var input : cell.timedInputs()) {
                load.add(input == EVENTS ? event(key, time, 1) : new JoinRecord(input, key, time, Utf8.of("{}"), null));
                if (time % 10 == 9) {
                    load.add(InputProgress.upTo(input, time));
                }
            }
        }
        return FileUtils.sizeOf(new File(URI.create(run.send(load).savepoint(folder))));
    }

    @ParameterizedTest
    @MethodSource(WINDOW_CELLS)
    void aRuleOutlivesTheHistoryAndItsOwnTopic(Cell cell) throws Exception {
        String savepoint = savepointAt(cell, 1000, RulesMark.LIVE, new Rule("a", 5, 10));
        try (ApproachRun run = ApproachRun.restored(cell.job(), savepoint)) {
            run.send(rules(RulesMark.LIVE)).send(event("a", 2005, 1), InputProgress.end(EVENTS));
            assertThat(ranges(run.finish().rows())).singleElement().isIn("a 1995..2005 = 1", "a 2000..2010 = 1");
        }
    }

    @ParameterizedTest
    @MethodSource(WINDOW_CELLS)
    void aChangedRulesFileReplacesTheStoredRules(Cell cell) throws Exception {
        String savepoint =
                savepointAt(cell, 1000, 1, new Rule("a", 5, 60), new Rule("b", 900, 60), new Rule("c", 1500, 60));
        try (ApproachRun run = ApproachRun.restored(cell.withMaxWindow(10).job(), savepoint)) {
            run.send(rules(2, new Rule("b", 5, 10)))
                    .send(event("a", 2005, 1), event("b", 2005, 2), event("c", 2005, 3), InputProgress.end(EVENTS));
            assertThat(ranges(run.finish().rows())).singleElement().isIn("b 1995..2005 = 2", "b 2000..2010 = 2");
        }
    }

    @Test
    void aRollingJobMayLoseItsRulesAndGainADefaultWindow() throws Exception {
        String savepoint =
                savepointAt(new Cell(Approach.SQL, Cell.rolling(0, 60)), 1000, RulesMark.LIVE, new Rule("a", 5, 60));
        try (ApproachRun run = ApproachRun.restored(
                new Cell(Approach.SQL, Cell.rolling(7, 60)).job(false, List.of(EVENTS)), savepoint)) {
            run.send(event("a", 2005, 1), InputProgress.end(EVENTS));
            assertThat(ranges(run.finish().rows())).containsExactly("a 1998..2005 = 1");
        }
    }

    @ParameterizedTest
    @MethodSource(WINDOW_CELLS)
    void rowsThatReachPastTheOldHistoryArePartial(Cell cell) throws Exception {
        String savepoint = savepointAt(cell, 1000, RulesMark.LIVE);
        try (ApproachRun run = ApproachRun.restored(cell.withMaxWindow(100).job(), savepoint)) {
            run.send(rules(RulesMark.LIVE, new Rule("a", Rule.UNTIMED, 100)))
                    .send(event("a", 1039, 1), event("a", 1040, 1), InputProgress.end(EVENTS));
            List<WindowRow> rows =
                    run.finish().rows().stream().map(WindowRow.class::cast).toList();
            assertThat(rows).allMatch(row -> row.partial() == row.start() < 1000 - 60);
            assertThat(rows).anyMatch(row -> row.start() == 1000 - 60);
        }
    }

    @Test
    void aHistoryTooShortForAStoredRuleIsRefused() throws Exception {
        Cell cell = new Cell(Approach.DATASTREAM, Cell.sliding(0, 60, 10, 0));
        String savepoint = savepointAt(cell, 1000, RulesMark.LIVE, new Rule("a", 5, 60));
        try (ApproachRun run =
                ApproachRun.restored(cell.withMaxWindow(59).job(), savepoint).send(rules(RulesMark.LIVE))) {
            assertThatThrownBy(run::finish).rootCause().hasMessageContainingAll("60ms", "--max-window");
        }
    }

    @ParameterizedTest
    @MethodSource(WINDOW_CELLS)
    void aDefaultNeverShortensTheHistory(Cell cell) throws Exception {
        String savepoint = savepointAt(cell, 1000, RulesMark.LIVE, new Rule("a", 5, 10));

        try (ApproachRun run =
                ApproachRun.restored(cell.withDefaultMaxWindow(59).job(), savepoint)) {
            assertThatThrownBy(run::finish).rootCause().hasMessageContaining("Give --max-window 60ms");
        }
        try (ApproachRun run =
                ApproachRun.restored(cell.withDefaultMaxWindow(60).job(), savepoint)) {
            run.send(rules(RulesMark.LIVE)).send(event("a", 2005, 1), InputProgress.end(EVENTS));
            assertThat(run.finish().rows()).hasSize(1);
        }
    }

    private String savepointAt(Cell cell, long clock, long edition, Rule... rules) throws Exception {
        try (ApproachRun run = new ApproachRun(cell.job())) {
            return run.send(rules(edition, rules))
                    .send(InputProgress.upTo(EVENTS, clock))
                    .savepoint(folder);
        }
    }
}
