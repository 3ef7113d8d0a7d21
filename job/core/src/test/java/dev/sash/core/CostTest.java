package dev.sash.core;

import static dev.sash.core.Given.event;
import static dev.sash.core.Given.left;
import static dev.sash.core.Given.right;
import static dev.sash.core.Given.rolling;
import static dev.sash.core.Given.sliding;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.record.Input;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Rule;
import dev.sash.core.row.WindowRow;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.JoinSpec.Memory;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.value.Times;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** State and work grow no faster than the job needs. Measured in bytes and reads, never in time. */
class CostTest {
    static Stream<QuerySpec> pipelines() {
        return Stream.of(
                rolling(1000, 1000, Emit.FINAL),
                sliding(1000, 1000, 500, Emit.CHANGE),
                new JoinSpec.Interval(JoinMode.FULL, -1000, 1000),
                new JoinSpec.Window(JoinMode.FULL, 1000, 0, null),
                new JoinSpec.Ttl(JoinMode.FULL, new Memory(1000, true), new Memory(1000, true), Emit.FINAL));
    }

    @ParameterizedTest
    @MethodSource("pipelines")
    void keysSeenOnceAreFreedWhenTimeMovesOn(QuerySpec query) {
        for (long budget : List.of(Job.PLENTY, 1_000_000L)) {
            Job job = new Job(query, 100).restore(query, 2, budget).rulesRead();
            for (int i = 0; i < 100_000; i++) {
                job.send(record(query, "k" + i, i / 200));
            }
            assertThat(job.memory() / 2).isLessThanOrEqualTo(budget);
            assertThat(job.footprint()).isPositive();
            assertThat(job.advance(5000).footprint()).isZero();
            assertThat(job.takeRows()).hasSizeGreaterThanOrEqualTo(100_000);
        }
    }

    @ParameterizedTest
    @MethodSource("pipelines")
    void aSteadyLoadKeepsASteadyFootprint(QuerySpec query) {
        assertSteady(new Job(query, 0), time -> record(query, "k" + time / 3, time));
    }

    @Test
    void soDoesOneOnAFixedSetOfKeys() {
        assertSteady(new Job(rolling(1000, 1000, Emit.FINAL), 0), time -> event("k" + time % 80, time, 1));
    }

    @Test
    void soDoKeysThatAreKeptForGoodAndSpilledOften() {
        JoinSpec spec =
                new JoinSpec.Ttl(JoinMode.INNER, new Memory(50, false), new Memory(Times.FOREVER, false), Emit.FINAL);
        Job job = new Job(spec, 0).restore(spec, 1, 10_000);
        assertSteady(
                job,
                time -> new JoinRecord(
                        time < 500 ? Input.RIGHT : Input.LEFT, "k" + time % 500, time, Utf8.of("{}"), null));
    }

    private static void assertSteady(Job job, IntFunction<Keyed> recordAt) {
        job.rulesRead();
        long[] peaks = new long[2];
        for (int time = 0; time < 24_000; time++) {
            job.send(recordAt.apply(time)).advance(time).takeRows();
            if (time % 100 == 0) {
                int part = time < 8_000 ? 0 : 1;
                peaks[part] = Math.max(peaks[part], job.footprint());
            }
        }
        assertThat(peaks[1]).isLessThan(peaks[0] * 11 / 10);
    }

    @Test
    void aSnapshotWritesWhatChangedAndNotWhatIsHeld() {
        Job job = new Job(rolling(1000, 1_000_000, Emit.FINAL), 0).rulesRead();
        for (int time = 0; time < 50_000; time++) {
            job.send(event("k" + time % 5000, time, 1));
        }
        job.snapshot();
        long held = job.tables.bytesWritten();
        job.send(event("k1", 50_000, 1)).snapshot();
        assertThat(job.tables.bytesWritten() - held).isLessThan(held / 1000);
    }

    @Test
    void aHotKeyOnDiskIsTotalledFromAFewPages() {
        WindowSpec spec = rolling(150_000, 1_000_000, Emit.FINAL);
        Job job = new Job(spec, 0).restore(spec, 1, 100_000).rulesRead();
        for (int time = 0; time < 200_000; time++) {
            job.send(event("k", time, 1)).advance(time).takeRows();
        }
        long reads = job.restore(spec, 1, 100_000).rulesRead().tables.reads();
        WindowRow row = (WindowRow)
                job.send(event("k", 200_000, 1)).advance(200_000).takeRows().get(0);
        assertThat(row.totals().count()).isEqualTo(150_001);
        assertThat(job.tables.reads() - reads).isLessThan(12);
    }

    @Test
    void aJoinRecordReadsItsMatchesAndNotItsKey() {
        JoinSpec spec = new JoinSpec.Interval(JoinMode.INNER, 0, 1);
        Job job = new Job(spec, 0).restore(spec, 1, 100_000);
        for (int time = 0; time < 100_000; time++) {
            job.send(right(time));
        }
        long reads = job.restore(spec, 1, 100_000).tables.reads();
        assertThat(job.send(left(50_000)).takeLines()).containsExactly("k L50000 R50000", "k L50000 R50001");
        assertThat(job.tables.reads() - reads).isLessThan(8);
    }

    @Test
    void namedRulesShareOneHistory() {
        assertThat(footprintUnder(60, 3600, 86_400)).isLessThan(footprintUnder(86_400) + 1000);
    }

    private static long footprintUnder(long... windows) {
        Job job = new Job(rolling(0, 86_400, Emit.FINAL), 0).rulesRead();
        for (long window : windows) {
            job.send(new Rule("k", "per " + window, Rule.UNTIMED, window, List.of(), null));
        }
        for (int time = 0; time < 100_000; time += 10) {
            job.send(event("k", time, 1)).advance(time).takeRows();
        }
        return job.footprint();
    }

    private static Keyed record(QuerySpec query, String key, long time) {
        return query instanceof WindowSpec
                ? event(key, time, 1)
                : new JoinRecord(time % 2 == 0 ? Input.LEFT : Input.RIGHT, key, time, Utf8.of("{}"), null);
    }
}
