package dev.sash.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.model.Model;
import dev.sash.core.model.Scenario;
import dev.sash.core.model.Scenario.Shape;
import dev.sash.core.record.Input;
import dev.sash.core.record.Item;
import dev.sash.core.record.Keyed;
import dev.sash.core.row.JoinRow;
import dev.sash.core.row.Row;
import dev.sash.core.row.WindowRow;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.value.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/** Where records were not kept or not read, a row that is not marked partial is the row of a job that had them all. */
@PropertyDefaults(tries = 1000, shrinking = ShrinkingMode.OFF)
class ExactOrPartialTest {
    @Property(seed = "1")
    void whenLongRulesComeWhileTheJobRuns(@ForAll long seed) {
        Random random = new Random(seed);
        QuerySpec asked = AgreesWithModelTest.query(random.nextBoolean() ? Pipeline.ROLLING : Pipeline.SLIDING, random);
        Scenario scenario =
                Scenario.random(asked, new Shape(80, 3, 400, 5, true), seed).withShortDefaultHistory();

        List<Row> rows = run(scenario, new Job(scenario.query(), 0), random);

        // Which slides give a change depends on the partial totals before them.
        WindowSpec spec = (WindowSpec) scenario.query();
        QuerySpec every = spec.emit() != Emit.CHANGE
                ? spec
                : new WindowSpec(
                        spec.pipeline(),
                        spec.window(),
                        spec.maxWindow(),
                        false,
                        spec.slide(),
                        spec.offset(),
                        null,
                        spec.aggregates(),
                        Emit.FINAL);
        rows.removeIf(row -> row.partial()
                || (row instanceof WindowRow window
                        && (window.cleared() || window.totals().count() == 0)));
        assertThat(Model.describe(every, Model.rows(every, scenario.records())))
                .containsAll(Model.describe(every, rows));
    }

    @Property(seed = "2")
    void whenTheOldestRecordsOfASideAreGone(@ForAll long seed) {
        Random random = new Random(seed);
        Pipeline pipeline = List.of(Pipeline.INTERVAL_JOIN, Pipeline.WINDOW_JOIN, Pipeline.TTL_JOIN)
                .get(random.nextInt(3));
        JoinSpec spec = (JoinSpec) AgreesWithModelTest.query(pipeline, random);
        Scenario whole = Scenario.random(spec, new Shape(80, 4, 300, 5, true), seed);
        Job job = new Job(spec, 0);
        job.completeSince.put(random.nextBoolean() ? Input.LEFT : Input.RIGHT, 1 + random.nextLong(150));
        List<Keyed> read = whole.records().stream()
                .filter(record -> record.time() >= job.completeSince(record.input()))
                .toList();

        List<Row> rows = run(new Scenario(spec, read), job, random);

        rows.removeIf(row ->
                ((JoinRow) row).left() != null && ((JoinRow) row).right() != null && spec.mode() != JoinMode.ASOF);
        List<String> unmarked = Model.describe(spec, rows).stream()
                .filter(line -> !line.contains("partial"))
                .toList();
        assertThat(whole.expected()).as("%s", spec).containsAll(unmarked);
    }

    private static List<Row> run(Scenario scenario, Job job, Random random) {
        job.pauses = keys -> random.nextInt(4) == 0;
        for (Item item : scenario.items()) {
            job.send(item);
            if (random.nextInt(20) == 0) {
                job.restore(scenario.query(), 1 + random.nextInt(3), random.nextBoolean() ? Job.PLENTY : 1)
                        .rulesRead();
            }
        }
        job.pauses = keys -> false;
        assertThat(job.advance(Times.END).rejects).isEmpty();
        return new ArrayList<>(job.takeRows());
    }
}
