package dev.sash.core.join;

import static dev.sash.core.Given.left;
import static dev.sash.core.Given.pair;
import static dev.sash.core.Given.right;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.Job;
import dev.sash.core.bytes.Utf8;
import dev.sash.core.record.Input;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.record.Reason;
import dev.sash.core.record.Reject;
import dev.sash.core.row.JoinRow;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.JoinSpec.Memory;
import dev.sash.core.value.Times;
import org.junit.jupiter.api.Test;

/** Worked cases: when rows are written, late records, nanos, and history that was not read. */
class JoinsTest {
    private static final JoinSpec FULL = new JoinSpec.Interval(JoinMode.FULL, 0, 10);

    @Test
    void aPartnerOnTheBoundMatchesInEitherOrderWithoutWaiting() {
        assertThat(new Job(FULL, 0).send(left(0)).advance(9).send(right(10)).takeLines())
                .containsExactly("k L0 R10");
        assertThat(new Job(FULL, 0).send(right(10), left(0)).advance(Times.END).takeLines())
                .containsExactly("k L0 R10");
        assertThat(new Job(FULL, 0).send(left(0), right(11)).advance(11).takeLines())
                .containsExactly("k L0 null", "k null R11");
        JoinSpec backwards = new JoinSpec.Interval(JoinMode.FULL, -10, 0);
        assertThat(new Job(backwards, 0).send(left(0), right(10)).advance(20).takeLines())
                .containsExactly("k L0 null", "k null R10");
    }

    @Test
    void aRecordWithinTheGraceIsJudgedExactly() {
        Job job = new Job(FULL, 50).send(left(100)).advance(140);
        job.send(right(105), left(120), right(90)).advance(500);
        assertThat(job.takeLines()).containsExactly("k L100 R105 late", "k L120 null late");
        assertThat(job.rejects).extracting(Reject::reason).containsExactly(Reason.LATE);
    }

    @Test
    void aWindowTakesLateRecordsUntilItCloses() {
        Job job = new Job(new JoinSpec.Window(JoinMode.LEFT, 10, 0, null), 50);
        job.send(left(8)).advance(9).send(right(1)).advance(10).send(left(9)).advance(100);
        assertThat(job.takeLines()).containsExactly("k L8 R1 0..10 late");
        assertThat(job.rejects).extracting(Reject::reason).containsExactly(Reason.LATE);
    }

    @Test
    void anInnerTtlJoinWithNoRefreshWaitsForNoClock() {
        JoinSpec.Memory memory = new JoinSpec.Memory(10, false);
        Job job = new Job(new JoinSpec.Ttl(JoinMode.INNER, memory, memory, Emit.FINAL), 50);
        job.send(right(90), right(91), right(109), right(110), left(100));
        assertThat(job.takeLines()).containsExactly("k L100 R109", "k L100 R91");

        job.advance(101).send(left(5));
        assertThat(job.takeLines()).containsExactly("k L5 R109 late", "k L5 R110 late");
    }

    @Test
    void aLateTtlRecordIsTakenAtTheClock() {
        Job job = new Job(leftTtlJoin(Emit.FINAL), 50);
        job.send(right(80), right(95)).advance(100).send(left(85), right(109)).advance(500);
        assertThat(job.takeLines()).containsExactly("k L85 R109 late", "k L85 R95 late");
    }

    @Test
    void anUnmatchedTtlRecordIsWrittenTheMomentItIsForgotten() {
        Job job = new Job(leftTtlJoin(Emit.FINAL), 50).send(left(0));
        assertThat(job.advance(9).takeLines()).isEmpty();
        assertThat(job.advance(10).takeLines()).containsExactly("k L0 null");
    }

    @Test
    void aChangelogTakesTheUnmatchedRowBackAtTheFirstMatch() {
        Job job = new Job(leftTtlJoin(Emit.CHANGELOG), 0).send(left(0), right(5), right(14));
        assertThat(job.advance(Times.END).takeRows())
                .containsExactly(
                        pair("k", "L0", null),
                        new JoinRow("k", Utf8.of("L0"), null, 0, 0, true, false, false),
                        pair("k", "L0", "R5"),
                        pair("k", "L0", "R14"));
    }

    @Test
    void anAsofJoinNeverTakesAQuoteFromLaterInItsMillisecond() {
        Job job = new Job(new JoinSpec.Interval(JoinMode.ASOF, -1000, 0), 0);
        job.send(precise(Input.RIGHT, 800_000), precise(Input.LEFT, 400_000), precise(Input.RIGHT, 200_000));
        assertThat(job.advance(1).takeLines()).containsExactly("k 400000 200000");
    }

    @Test
    void onlyRowsWhosePartnerMayBeUnreadArePartial() {
        Job job = new Job(new JoinSpec.Interval(JoinMode.FULL, -5, 10), 0);
        job.completeSince.put(Input.RIGHT, 100L);
        job.send(left(104), left(105), right(200)).advance(300);
        assertThat(job.takeLines()).containsExactly("k L104 null partial", "k L105 null", "k null R200");
    }

    @Test
    void anUnreadRecordThatMatchesWouldHaveKeptMakesRowsPartialUntilAGap() {
        Job job = new Job(new JoinSpec.Ttl(JoinMode.FULL, new Memory(3, true), new Memory(10, true), Emit.FINAL), 0);
        job.completeSince.put(Input.RIGHT, 100L);
        job.send(left(105), left(114), left(123), left(140)).advance(300);
        assertThat(job.takeLines())
                .containsExactly("k L105 null partial", "k L114 null partial", "k L123 null partial", "k L140 null");
        assertThat(job.footprint()).isZero();
    }

    private static JoinRecord precise(Input side, int nanos) {
        return new JoinRecord(side, "k", 0, nanos, Utf8.of(Integer.toString(nanos)), null);
    }

    private static JoinSpec leftTtlJoin(Emit emit) {
        return new JoinSpec.Ttl(JoinMode.LEFT, new Memory(10, true), new Memory(10, false), emit);
    }
}
