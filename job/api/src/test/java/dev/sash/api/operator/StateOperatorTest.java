package dev.sash.api.operator;

import static dev.sash.core.Given.event;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.api.shuffle.Routes;
import dev.sash.api.types.Batch;
import dev.sash.api.types.RecordTypes;
import dev.sash.core.aggregate.Aggregator;
import dev.sash.core.aggregate.StandardAggregator;
import dev.sash.core.model.Model;
import dev.sash.core.model.Scenario;
import dev.sash.core.record.Input;
import dev.sash.core.record.InputProgress;
import dev.sash.core.record.Item;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Rule;
import dev.sash.core.record.RulesMark;
import dev.sash.core.row.Row;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.WindowSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.state.rocksdb.EmbeddedRocksDBStateBackend;
import org.apache.flink.streaming.util.AbstractStreamOperatorTestHarness;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The operator on RocksDB, with a wall clock that the test sets. */
class StateOperatorTest {
    private static final int GROUPS = 8;
    private static final Routes ROUTES = new Routes(GROUPS);
    private static final List<Aggregator> SUM_AND_COUNT = List.of(StandardAggregator.SUM, StandardAggregator.COUNT);
    private static final long HOUR = Duration.ofHours(1).toMillis();

    private final List<KeyedOneInputStreamOperatorTestHarness<Integer, Batch, Row>> subtasks = new ArrayList<>();
    private final List<Row> rows = new ArrayList<>();
    private OperatorSubtaskState snapshot;
    private int snapshotParallelism;
    private long wall;

    @ParameterizedTest
    @MethodSource("queries")
    void agreesWithTheModelThroughRescalingAndSpills(QuerySpec query) throws Exception {
        List<Input> inputs =
                query instanceof WindowSpec ? List.of(Input.EVENTS, Input.RULES) : List.of(Input.LEFT, Input.RIGHT);
        OperatorSpec spec = new OperatorSpec(query, new ClockSpec(false, 0, 0, false), inputs, 4096, 0);
        Scenario scenario = Scenario.random(spec.query(), new Scenario.Shape(1500, 12, 600, 10, true), 1);
        List<Item> items = scenario.items();
        start(spec, 1);
        for (int i = 0; i < items.size(); i++) {
            send(items.get(i));
            if (i % 500 == 499) {
                stop();
                start(spec, 1 + (i / 500 + 2) % 3);
                if (inputs.contains(Input.RULES)) {
                    send(new RulesMark(RulesMark.LIVE, true));
                }
            }
        }
        stop();
        assertThat(Model.describe(spec.query(), rows)).isNotEmpty().isEqualTo(scenario.expected());
    }

    @ParameterizedTest
    @ValueSource(longs = {1 << 20, 1})
    void theTtlTakesNothingWhileTheClockWaits(long memory) throws Exception {
        OperatorSpec spec = rolling(memory, HOUR);
        start(spec, 1);
        send(event("k", 0, 10));
        subtasks.get(0).snapshot(1, wall);
        passHours(10);
        stop();
        wall += HOUR;
        start(spec, 2);
        assertTheFirstEventStillCounts(spec);
    }

    @Test
    void aSnapshotOlderThanTheTtlOpensOnlyOnceThatIsRaised() throws Exception {
        start(rolling(0, HOUR), 1);
        send(event("k", 0, 10));
        stop();
        wall += 100 * HOUR;
        assertThatThrownBy(() -> start(rolling(0, HOUR), 1))
                .rootCause()
                .hasMessageContaining("Raise or remove --state-ttl");
        close();
        OperatorSpec raised = rolling(0, 101 * HOUR);
        start(raised, 1);
        assertTheFirstEventStillCounts(raised);
    }

    @Test
    void aTtlAddedToAnOldJobTakesNothing() throws Exception {
        start(rolling(1, 0), 1);
        send(event("k", 0, 10));
        passHours(100);
        stop();
        OperatorSpec added = rolling(1, HOUR);
        start(added, 1);
        passHours(5);
        assertTheFirstEventStillCounts(added);
    }

    private void assertTheFirstEventStillCounts(OperatorSpec spec) throws Exception {
        send(event("k", 1, 5));
        send(InputProgress.upTo(Input.EVENTS, 1));
        stop();
        assertThat(Model.describe(spec.query(), rows))
                .containsExactly("k -59999..1 amount=5 sum=15 count=2", "k -60000..0 amount=10 sum=10 count=1");
    }

    private static Stream<QuerySpec> queries() {
        JoinSpec.Memory memory = new JoinSpec.Memory(4, true);
        return Stream.of(
                new WindowSpec(
                        Pipeline.ROLLING,
                        20,
                        90,
                        true,
                        0,
                        0,
                        null,
                        List.of(StandardAggregator.SUM, StandardAggregator.MIN),
                        Emit.FINAL),
                new WindowSpec(Pipeline.SLIDING, 0, 90, true, 7, 0, null, SUM_AND_COUNT, Emit.CHANGE),
                new JoinSpec.Interval(JoinMode.FULL, -3, 5),
                new JoinSpec.Window(JoinMode.LEFT, 9, 0, null),
                new JoinSpec.Ttl(JoinMode.FULL, memory, memory, Emit.FINAL));
    }

    private static OperatorSpec rolling(long memoryBytes, long stateTtl) {
        WindowSpec query =
                new WindowSpec(Pipeline.ROLLING, 60_000, 60_000, false, 0, 0, null, SUM_AND_COUNT, Emit.FINAL);
        return new OperatorSpec(
                query, new ClockSpec(false, 5_000, 60_000, false), List.of(Input.EVENTS), memoryBytes, stateTtl);
    }

    private void start(OperatorSpec spec, int parallelism) throws Exception {
        for (int index = 0; index < parallelism; index++) {
            var subtask = new KeyedOneInputStreamOperatorTestHarness<Integer, Batch, Row>(
                    new StateOperator(spec), Batch::flinkKey, Types.INT, GROUPS, parallelism, index);
            subtasks.add(subtask);
            subtask.setStateBackend(new EmbeddedRocksDBStateBackend());
            subtask.setup(RecordTypes.ROW.createSerializer(
                    subtask.getExecutionConfig().getSerializerConfig()));
            subtask.setProcessingTime(wall);
            subtask.setStateTtlProcessingTime(wall);
            subtask.initializeState(
                    snapshot == null
                            ? null
                            : AbstractStreamOperatorTestHarness.repartitionOperatorState(
                                    snapshot, GROUPS, snapshotParallelism, parallelism, index));
            subtask.open();
        }
    }

    private void send(Item item) throws Exception {
        boolean toAll = !(item instanceof Keyed) || (item instanceof Rule rule && rule.isForEveryKey());
        for (int index = 0; index < subtasks.size(); index++) {
            var groups = KeyGroupRangeAssignment.computeKeyGroupRangeForOperatorIndex(GROUPS, subtasks.size(), index);
            if (toAll || groups.contains(ROUTES.groupOf(((Keyed) item).key()))) {
                subtasks.get(index)
                        .processElement(new Batch(ROUTES.flinkKey(groups.getStartKeyGroup()), List.of(item)), 0);
            }
        }
    }

    private void passHours(int hours) throws Exception {
        for (long end = wall + hours * HOUR; wall < end; ) {
            wall += HOUR / 20;
            for (var subtask : subtasks) {
                subtask.setStateTtlProcessingTime(wall);
                subtask.setProcessingTime(wall);
            }
        }
    }

    private void stop() throws Exception {
        List<OperatorSubtaskState> states = new ArrayList<>();
        for (var subtask : subtasks) {
            states.add(subtask.snapshot(2, wall));
            rows.addAll(subtask.extractOutputValues());
        }
        snapshot = AbstractStreamOperatorTestHarness.repackageState(states.toArray(OperatorSubtaskState[]::new));
        snapshotParallelism = subtasks.size();
        close();
    }

    @AfterEach
    void close() throws Exception {
        for (var subtask : subtasks) {
            subtask.close();
        }
        subtasks.clear();
    }
}
