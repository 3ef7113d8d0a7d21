package dev.sash.core.window;

import static dev.sash.core.Given.event;
import static dev.sash.core.Given.rolling;
import static dev.sash.core.Given.sliding;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.Job;
import dev.sash.core.compute.Computation;
import dev.sash.core.record.RulesMark;
import dev.sash.core.rules.RuleVersion;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.state.Storage;
import dev.sash.core.value.Times;
import dev.sash.core.value.WindowEdges;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Window kinds that the product lacks need only a policy. These cover the current period so far. */
class WindowPolicyTest {
    @Test
    void oneThatFiresAtEachEvent() {
        assertThat(rows(rolling(100, 100, Emit.FINAL), WindowPolicyTest::periodStart))
                .containsExactly("k 0..5 amount=1 sum=1", "k 0..95 amount=2 sum=3", "k 100..101 amount=4 sum=4");
    }

    @Test
    void oneThatFiresPeriodically() {
        assertThat(rows(sliding(100, 100, 10, Emit.CHANGE), new PeriodSoFar(new WindowEdges(10, 0, null))))
                .containsExactly("k 0..10 sum=1", "k 0..100 sum=3", "k 100..110 sum=4", "k 200..210 sum=0");
    }

    private record PeriodSoFar(WindowEdges edges) implements WindowPolicy.Periodic {
        @Override
        public long start(long end, RuleVersion rule) {
            return periodStart(end - 1, rule);
        }

        @Override
        public long nextEnd(long time) {
            return edges.after(time);
        }

        @Override
        public long previousEnd(long end) {
            return edges.floor(end - 1);
        }

        @Override
        public long heldUntil(long eventTime, RuleVersion rule) {
            return periodStart(eventTime, rule) + rule.window();
        }
    }

    private static long periodStart(long time, RuleVersion rule) {
        return time - Math.floorMod(time, rule.window());
    }

    private static List<String> rows(WindowSpec spec, WindowPolicy policy) {
        Job job = new Job(spec, 0);
        Storage storage = new Storage(job.tables, 0, 0, 1, Job.PLENTY);
        Computation windows =
                new Windows(spec, policy, new ClockSpec(false, 0, 0, false), () -> Times.START, storage, job);
        windows.accept(RulesMark.NO_RULES);
        List.of(event("k", 5, 1), event("k", 95, 2), event("k", 101, 4)).forEach(windows::accept);
        windows.advance(1000);
        windows.fireTimers(keys -> false);
        return job.takeLines();
    }
}
