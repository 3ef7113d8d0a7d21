package dev.sash.api.operator;

import static dev.sash.core.Given.event;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.core.record.Input;
import dev.sash.core.record.InputProgress;
import dev.sash.core.record.Item;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Rule;
import dev.sash.core.record.RulesMark;
import dev.sash.core.model.Model;
import dev.sash.core.model.Scenario;
import dev.sash.core.row.Row;
import dev.sash.api.shuffle.Routes;
import dev.sash.flink.options.Options;
import dev.sash.flink.spec.JobSpec;
import dev.sash.api.types.Batch;
import dev.sash.api.types.RecordTypes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.state.rocksdb.EmbeddedRocksDBStateBackend;
import org.apache.flink.streaming.util.AbstractStreamOperatorTestHarness;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The operator on RocksDB, with a wall clock that the test sets. */
class StateOperatorTest {
    private static final int GROUPS = 8;
    private static final Routes ROUTES = new Routes(GROUPS);
    private static final long HOUR = Duration.ofHours(1).toMillis();
    private static final String ROLLING = "--pipeline rolling --events socket://localhost:1 --window 1min";

    private final List<KeyedOneInputStreamOperatorTestHarness<Integer, Batch, Row>> subtasks = new ArrayList<>();
    private final List<Row> rows = new ArrayList<>();
    private OperatorSubtaskState snapshot;
    private int snapshotParallelism;
    private long wall;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--pipeline rolling --events e.csv --rules r.csv --window 20ms --max-window 90ms --aggregates sum,min",
                "--pipeline sliding --events e.csv --rules r.csv --slide 7ms --max-window 90ms --emit change",
                "--pipeline interval-join --left l.csv --right r.csv --join-mode full --lower -3ms --upper 5ms",
                "--pipeline window-join --left l.csv --right r.csv --join-mode left --window 9ms",
                "--pipeline ttl-join --left l.csv --right r.csv --join-mode full --ttl 4ms"
            })
    void agreesWithTheModelThroughRescalingAndSpills(String options) throws Exception {
        JobSpec spec = parse(options + " --state-memory 4kb");
        Scenario scenario = Scenario.random(spec.query(), new Scenario.Shape(1500, 12, 600, 10, true), 1);
        List<Item> items = scenario.items();
        start(spec, 1);
        for (int i = 0; i < items.size(); i++) {
            send(items.get(i));
            if (i % 500 == 499) {
                stop();
                start(spec, 1 + (i / 500 + 2) % 3);
                if (spec.input(Input.RULES).isPresent()) {
                    send(new RulesMark(RulesMark.LIVE, true));
                }
            }
        }
        stop();
        assertThat(Model.describe(spec.query(), rows)).isNotEmpty().isEqualTo(scenario.expected());
    }

    @ParameterizedTest
    @ValueSource(strings = {"1mb", "1b"})
    void theTtlTakesNothingWhileTheClockWaits(String memory) throws Exception {
        JobSpec spec = parse(ROLLING + " --state-ttl 1h --state-memory " + memory);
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
        start(parse(ROLLING + " --state-ttl 1h"), 1);
        send(event("k", 0, 10));
        stop();
        wall += 100 * HOUR;
        assertThatThrownBy(() -> start(parse(ROLLING + " --state-ttl 1h"), 1))
                .rootCause()
                .hasMessageContaining("Raise or remove --state-ttl");
        close();
        JobSpec raised = parse(ROLLING + " --state-ttl 101h");
        start(raised, 1);
        assertTheFirstEventStillCounts(raised);
    }

    @Test
    void aTtlAddedToAnOldJobTakesNothing() throws Exception {
        start(parse(ROLLING + " --state-memory 1b"), 1);
        send(event("k", 0, 10));
        passHours(100);
        stop();
        JobSpec added = parse(ROLLING + " --state-ttl 1h --state-memory 1b");
        start(added, 1);
        passHours(5);
        assertTheFirstEventStillCounts(added);
    }

    private void assertTheFirstEventStillCounts(JobSpec spec) throws Exception {
        send(event("k", 1, 5));
        send(InputProgress.upTo(Input.EVENTS, 1));
        stop();
        assertThat(Model.describe(spec.query(), rows))
                .containsExactly("k -59999..1 amount=5 sum=15 count=2", "k -60000..0 amount=10 sum=10 count=1");
    }

    private static JobSpec parse(String options) {
        return Options.parse(options.split(" "));
    }

    private void start(JobSpec spec, int parallelism) throws Exception {
        for (int index = 0; index < parallelism; index++) {
            var subtask = new KeyedOneInputStreamOperatorTestHarness<Integer, Batch, Row>(
                    new StateOperator(spec), Batch::route, Types.INT, GROUPS, parallelism, index);
            subtasks.add(subtask);
            subtask.setStateBackend(new EmbeddedRocksDBStateBackend());
            subtask.setup(RecordTypes.ROW.createSerializer(subtask.getExecutionConfig().getSerializerConfig()));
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
