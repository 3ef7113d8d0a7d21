package dev.sash.flink.approach.stock;

import static dev.sash.core.record.Input.EVENTS;
import static dev.sash.core.record.RulesMark.LIVE;
import static dev.sash.flink.approach.stock.Items.event;
import static dev.sash.flink.approach.stock.Items.ranges;
import static dev.sash.flink.approach.stock.Items.rules;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.Given;
import dev.sash.core.aggregate.StandardAggregator;
import dev.sash.core.bytes.Utf8;
import dev.sash.core.expr.Comparison;
import dev.sash.core.expr.Threshold;
import dev.sash.core.model.Model;
import dev.sash.core.record.Input;
import dev.sash.core.record.InputProgress;
import dev.sash.core.record.Item;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Reason;
import dev.sash.core.record.Reject;
import dev.sash.core.record.Rule;
import dev.sash.core.row.JoinRow;
import dev.sash.core.row.WindowRow;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.value.Times;
import dev.sash.flink.spec.Approach;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** How the clock and the rules reach Flink's operators. */
@Timeout(60)
class GateTest {
    @RegisterExtension
    static final MiniClusterExtension CLUSTER = ApproachRun.cluster();

    private static final String WINDOW_CELLS = "dev.sash.flink.approach.stock.Cell#windows";

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("dev.sash.flink.approach.stock.Cell#clocked")
    void aRecordAtTheClockIsARejectAndTheNextMillisecondIsOnTime(Cell cell) throws Exception {
        List<Keyed> onTime = recordsAt(cell, 103);
        List<Item> items = new ArrayList<>(cell.query() instanceof WindowSpec ? rules(LIVE) : List.of());
        cell.timedInputs().forEach(input -> items.add(InputProgress.upTo(input, 102)));
        items.addAll(recordsAt(cell, 102));
        items.addAll(onTime);
        cell.timedInputs().forEach(input -> items.add(InputProgress.end(input)));
        try (ApproachRun run = new ApproachRun(cell.job()).send(items).finish()) {
            assertThat(run.rejects()).hasSameSizeAs(onTime).allMatch(reject -> reject.reason() == Reason.LATE);
            assertThat(run.lines())
                    .isNotEmpty()
                    .isEqualTo(Model.describe(cell.query(), Model.rows(cell.query(), onTime)));
        }
    }

    private static List<Keyed> recordsAt(Cell cell, long time) {
        return cell.timedInputs().stream()
                .<Keyed>map(input ->
                        input == EVENTS ? event("a", time, 1) : new JoinRecord(input, "a", time, Utf8.of("{}"), null))
                .toList();
    }

    @ParameterizedTest
    @MethodSource(WINDOW_CELLS)
    void aRowIsWrittenExactlyWhenTheClockReachesIt(Cell cell) throws Exception {
        long due = cell.query().pipeline() == Pipeline.ROLLING ? 105 : 110;
        try (ApproachRun run = new ApproachRun(cell.job()).send(rules(LIVE, new Rule("a", 0, 10)))) {
            run.send(event("a", 105, 1), InputProgress.upTo(EVENTS, due - 1)).savepoint(folder);
            assertThat(run.rows()).isEmpty();
            run.send(InputProgress.upTo(EVENTS, due)).savepoint(folder);
            assertThat(ranges(run.rows())).containsExactly("a " + (due - 10) + ".." + due + " = 1");
        }
    }

    @ParameterizedTest
    @MethodSource(WINDOW_CELLS)
    void aLateRuleAppliesToRowsNotYetWrittenUnlessALaterOneIsInForce(Cell cell) throws Exception {
        List<Item> items = List.of(
                event("a", 95, 1),
                event("b", 95, 1),
                event("c", 95, 1),
                InputProgress.upTo(EVENTS, 109),
                new Rule("a", 60, 20),
                new Rule("b", 40, 20),
                new Rule("c", Rule.UNTIMED, 20),
                event("a", 110, 2),
                event("b", 110, 2),
                event("c", 110, 2),
                InputProgress.upTo(EVENTS, 110));
        try (ApproachRun run = new ApproachRun(cell.job())) {
            run.send(rules(
                    LIVE, new Rule("a", 50, 10), new Rule("b", 50, 10), new Rule("c", 50, 10), new Rule("c", 110, 1)));
            run.send(items).savepoint(folder);
            assertThat(ranges(run.rows()).stream().filter(row -> row.contains("..110")))
                    .containsExactlyInAnyOrderElementsOf(
                            cell.query().pipeline() == Pipeline.ROLLING
                                    ? List.of("a 90..110 = 3", "b 100..110 = 2", "c 90..110 = 3")
                                    : List.of("a 90..110 = 1", "c 90..110 = 1"));
        }
    }

    @ParameterizedTest
    @MethodSource(WINDOW_CELLS)
    void underProcessingTimeARulesTimeOnlyRanksIt(Cell cell) throws Exception {
        try (ApproachRun run = new ApproachRun(cell.job(true)).send(rules(LIVE))) {
            run.send(InputProgress.upTo(EVENTS, 100), new Rule("a", 9000, 10), new Rule("a", 8000, 50));
            run.send(event("a", 105, 1), InputProgress.end(EVENTS)).finish();
            assertThat(ranges(run.rows())).singleElement().isIn("a 95..105 = 1", "a 100..110 = 1");
        }
    }

    @ParameterizedTest
    @MethodSource(WINDOW_CELLS)
    void aRowThatReachesPastWhatWasReadIsPartial(Cell cell) throws Exception {
        try (ApproachRun run = new ApproachRun(cell.job()).send(rules(LIVE, new Rule("a", 0, 20)))) {
            run.send(
                    event("a", 105, 1),
                    event("a", 120, 1),
                    new InputProgress(EVENTS, 0, 1, 1, Times.END, 120, 120, InputProgress.Silence.ENDLESS, true, 100));
            assertThat(run.finish().rows().stream().map(WindowRow.class::cast))
                    .anyMatch(row -> row.start() == 100)
                    .anyMatch(WindowRow::partial)
                    .allMatch(row -> row.partial() == row.start() < 100);
        }
    }

    static Stream<Cell> antiJoins() {
        return Stream.<QuerySpec>of(
                        new JoinSpec.Interval(JoinMode.ANTI, -5, 10), new JoinSpec.Window(JoinMode.ANTI, 10, 5, null))
                .flatMap(Cell::serving);
    }

    @ParameterizedTest
    @MethodSource("antiJoins")
    void anUnmatchedRowWhosePartnerMayBeUnreadIsPartial(Cell cell) throws Exception {
        try (ApproachRun run =
                new ApproachRun(cell.job()).send(Given.left(104), Given.left(105), InputProgress.end(Input.LEFT))) {
            run.send(new InputProgress(
                    Input.RIGHT, 0, 1, 1, Times.END, 120, 120, InputProgress.Silence.ENDLESS, true, 100));
            assertThat(run.finish().rows())
                    .extracting(row -> ((JoinRow) row).left() + " " + row.partial())
                    .containsExactlyInAnyOrder("L104 true", "L105 false");
        }
    }

    static Stream<Cell> sliding() {
        return Cell.serving(Cell.sliding(10, 30, 10, 0));
    }

    @ParameterizedTest
    @MethodSource("sliding")
    void aLengthThatComesBackCountsNothingTwice(Cell cell) throws Exception {
        try (ApproachRun run = new ApproachRun(cell.job())
                .send(rules(LIVE, new Rule("a", 13, 30), new Rule("a", 15, 10), new Rule("a", 25, 30)))) {
            run.send(event("a", 1, 1), event("a", 12, 2), InputProgress.end(EVENTS))
                    .finish();
            assertThat(ranges(run.rows()))
                    .containsExactlyInAnyOrder("a 0..10 = 1", "a 10..20 = 2", "a 0..30 = 3", "a 10..40 = 2");
        }
    }

    @Test
    void aRuleThatCannotBeServedIsOneRejectAndChangesNothing() throws Exception {
        List<Threshold> when = List.of(new Threshold(StandardAggregator.SUM, Comparison.GREATER, BigDecimal.ONE));
        List<Item> rules = rules(
                LIVE,
                new Rule(Rule.EVERY_KEY, 0, 20),
                new Rule("a", "named", 0, 20, List.of(), null),
                new Rule("a", Rule.UNNAMED, 0, 20, when, null),
                new Rule("a", 0, 31),
                new Rule("a", 0, 32).asReread());
        try (ApproachRun run = new ApproachRun(new Cell(Approach.DATASTREAM, Cell.sliding(10, 30, 10, 0)).job())) {
            run.send(rules).send(event("a", 5, 1), InputProgress.end(EVENTS)).finish();
            assertThat(run.rejects())
                    .extracting(Reject::reason)
                    .containsExactlyInAnyOrder(Reason.RULE, Reason.RULE, Reason.RULE, Reason.WINDOW);
            assertThat(ranges(run.rows())).containsExactly("a 0..10 = 1");
        }
    }

    static Stream<Cell> noSlack() {
        return Cell.serving(new JoinSpec.Interval(JoinMode.INNER, 0, 0));
    }

    @ParameterizedTest
    @MethodSource("noSlack")
    void recordsPairAtTimeZeroAndAtTheEndsOfTime(Cell cell) throws Exception {
        try (ApproachRun run = new ApproachRun(cell.job())) {
            for (long time : List.of(Times.EARLIEST, 0L, Times.LATEST)) {
                run.send(InputProgress.upTo(Input.LEFT, time - 1), InputProgress.upTo(Input.RIGHT, time - 1))
                        .send(recordsAt(cell, time));
            }
            run.send(InputProgress.end(Input.LEFT), InputProgress.end(Input.RIGHT))
                    .finish();
            assertThat(run.lines()).containsExactly("a {} {}", "a {} {}", "a {} {}");
        }
    }
}
