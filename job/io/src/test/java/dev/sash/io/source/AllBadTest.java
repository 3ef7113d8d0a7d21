package dev.sash.io.source;

import static dev.sash.core.record.Input.EVENTS;
import static dev.sash.io.source.InputProgressTest.BAD;
import static dev.sash.io.source.InputProgressTest.at;
import static dev.sash.io.source.ReaderRig.partition;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.core.record.Event;
import dev.sash.core.record.Reject;
import dev.sash.core.record.Skipped;
import dev.sash.core.spec.UsageException;
import dev.sash.core.value.Times;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.fetch.Split;
import dev.sash.io.testing.Specs;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.junit.jupiter.api.Test;

class AllBadTest {
    private static final IoSpec JOB = Specs.rolling(Specs.EVENT_TIME, 3, EVENTS);
    private static final String SPLIT = "events-0";

    private final ReaderRig rig = new ReaderRig(JOB, List.of(partition(EVENTS, 0)));

    private void assertFails() {
        assertThatThrownBy(rig::poll)
                .isInstanceOf(SuppressRestartsException.class)
                .cause()
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("first 3 records of --events kafka:events", BAD.position(), BAD.message());
        assertThatThrownBy(rig::checkpoint).isInstanceOf(SuppressRestartsException.class);
    }

    @Test
    void aStreamOfBadRecordsFailsEvenWithHeartbeatsBetweenThem() {
        rig.feed(SPLIT, BAD, new Skipped(1), BAD);
        assertThat(rig.poll(Reject.class)).hasSize(2);
        rig.feed(SPLIT, BAD);
        assertFails();
    }

    @Test
    void neitherHeartbeatsNorSilenceMoveTheClockPastABadStart() {
        rig.feed(SPLIT, BAD, new Skipped(50_000));
        rig.poll();
        rig.wall += 60_000;
        rig.confirmEnd(SPLIT);
        assertThat(rig.progress(EVENTS).watermark()).isEqualTo(Times.START);

        rig.feed(SPLIT, InputProgressTest.thrice(at(60_000)));
        assertThat(rig.progress(EVENTS).watermark()).isEqualTo(55_000);
    }

    @Test
    void oneGoodRecordIsEnough() {
        rig.feed(SPLIT, BAD, BAD, at(1), BAD, BAD, BAD);
        assertThat(rig.poll(Reject.class)).hasSize(5);
        assertThat(rig.checkpoint()).singleElement().matches(split -> ((Split.Records) split).position() == 6);
    }

    @Test
    void badRecordsAreCountedOverAllReaders() {
        rig.feed(SPLIT, BAD);
        rig.poll();
        rig.reader.handleSourceEvents(new ReaderStatus(true, Times.END, Set.of(), Map.of(EVENTS, 2L), false));
        assertFails();
    }

    @Test
    void aGoodRecordInAnotherReaderIsEnough() {
        rig.reader.handleSourceEvents(new ReaderStatus(true, Times.END, Set.of(EVENTS), Map.of(), false));
        rig.feed(SPLIT, BAD, BAD, BAD);
        assertThat(rig.poll(Reject.class)).hasSize(3);
    }

    @Test
    void aRestoreReadsTheBadStartAgainWithoutRepeatingItsRejects() {
        rig.feed(SPLIT, BAD, BAD);
        rig.poll();

        ReaderRig mended = new ReaderRig(JOB, rig.checkpoint());
        assertThat(mended.writer(SPLIT).position()).isZero();
        mended.feed(SPLIT, at(1), BAD, BAD);
        assertThat(mended.poll())
                .filteredOn(item -> item instanceof Event || item instanceof Reject)
                .containsExactly(at(1), BAD);
    }
}
