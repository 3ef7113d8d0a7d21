package dev.sash.io.source;

import static dev.sash.core.record.Input.EVENTS;
import static dev.sash.io.source.ReaderRig.partition;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.clock.Clock;
import dev.sash.core.record.Event;
import dev.sash.core.record.InputProgress;
import dev.sash.core.record.Item;
import dev.sash.core.record.Reason;
import dev.sash.core.record.Reject;
import dev.sash.core.record.Skipped;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.value.Amount;
import dev.sash.core.value.Times;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.fetch.Signal;
import dev.sash.io.fetch.Split;
import dev.sash.io.testing.Specs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

class InputProgressTest {
    static final IoSpec JOB = Specs.rolling(Specs.EVENT_TIME, 1000, EVENTS);
    static final Reject BAD = new Reject("events", Reason.AMOUNT, "no field amount", "offset 0", "{}");

    private static final String A = "events-0";
    private static final String B = "events-1";

    private final ReaderRig rig = new ReaderRig(JOB, List.of(partition(EVENTS, 0), partition(EVENTS, 1)));

    static Event at(long time) {
        return new Event("k", time, new Amount(1, 0));
    }

    private void readBoth() {
        rig.feed(A, thrice(at(100_000)));
        rig.feed(B, thrice(at(50_000)));
        rig.poll();
    }

    /** As many as confirm a time. */
    static Item[] thrice(Item item) {
        return new Item[] {item, item, item};
    }

    private void letIdle(String... splits) {
        rig.wall += 30_000;
        rig.confirmEnd(splits);
    }

    @Test
    void theSlowestPartitionHoldsAndOneThatHasShownNothingHoldsAtTheStart() {
        rig.feed(A, at(100_000), at(100_000), at(100_000), at(90_000));
        assertThat(rig.progress(EVENTS).watermark()).isEqualTo(Times.START);

        rig.feed(B, thrice(at(50_000)));
        assertThat(rig.progress(EVENTS))
                .isEqualTo(new InputProgress(
                        EVENTS, 0, 2, 2, 45_000, 95_000, 100_000, InputProgress.Silence.NONE, false, Times.START));
    }

    @Test
    void aTimeAheadOfTheWallClockIsCapped() {
        rig.feed(A, at(rig.wall + 3_600_000));
        assertThat(rig.progress(EVENTS).newest()).isEqualTo(rig.wall);
    }

    @Test
    void aSkippedRecordMovesTheClockAndTravelsNoFurther() {
        readBoth();
        rig.feed(B, new Skipped(80_000), new Skipped(80_000), new Skipped(80_000), new Skipped(Times.START));
        assertThat(rig.poll())
                .singleElement()
                .extracting(progress -> ((InputProgress) progress).watermark())
                .isEqualTo(75_000L);
    }

    @Test
    void aPartitionIsIdleOnceItsEndIsConfirmedAfterTheWholeWait() {
        readBoth();
        rig.wall += 29_999;
        rig.confirmEnd(B);
        rig.wall += 1;
        assertThat(rig.progress(EVENTS).watermark()).isEqualTo(45_000);

        rig.confirmEnd(B);
        assertThat(rig.progress(EVENTS).watermark()).isEqualTo(95_000);
    }

    @Test
    void aBacklogIsNeverIdle() {
        readBoth();
        rig.wall += 60_000;
        rig.writer(B).handover().setEnd(4, rig.wall);
        assertThat(rig.progress(EVENTS).watermark()).isEqualTo(45_000);
    }

    @Test
    void anIdlePartitionWithUnreadRecordsHoldsAgain() {
        readBoth();
        letIdle(B);
        rig.poll();
        rig.writer(B).handover().setEnd(4, rig.wall);
        assertThat(rig.progress(EVENTS).watermark()).isEqualTo(45_000);
    }

    @Test
    void anUnreachableBrokerIsNotSilence() {
        readBoth();
        letIdle(A, B);
        assertThat(rig.progress(EVENTS))
                .extracting(
                        InputProgress::watermark, progress -> progress.silence().duration())
                .containsExactly(Times.END, 30_000L);

        rig.wall += Partition.EVIDENCE_LIFE - 1;
        assertThat(rig.progress(EVENTS).silence().duration()).isEqualTo(30_000);
        rig.wall += 1;
        assertThat(rig.progress(EVENTS))
                .extracting(
                        InputProgress::watermark, progress -> progress.silence().duration())
                .containsExactly(45_000L, 0L);
    }

    @Test
    void aSilentInputThatWakesWaitsForEachPartitionAnew() {
        Clock clock = new Clock(new ClockSpec(false, 5_000, 0, false), List.of(EVENTS), Times.START);
        LongSupplier time = () -> {
            clock.observe(rig.progress(EVENTS), rig.wall);
            return clock.time();
        };
        readBoth();
        letIdle(A, B);
        assertThat(time.getAsLong()).isEqualTo(100_000);

        rig.wall += 1;
        rig.feed(A, thrice(at(900_000)));
        assertThat(time.getAsLong()).isEqualTo(100_000);
        rig.wall += 29_999;
        rig.feed(A, at(900_000));
        rig.confirmEnd(B);
        assertThat(time.getAsLong()).isEqualTo(100_000);
        rig.wall += 1;
        rig.confirmEnd(B);
        assertThat(time.getAsLong()).isEqualTo(895_000);
    }

    @Test
    void neitherOneStrayTimeNorTwoInARowMoveTheHoldOrTheNewestTime() {
        readBoth();
        rig.feed(B, at(900_000), at(900_001), at(51_000), at(52_000), at(53_000), at(900_002), at(54_000));
        assertThat(rig.progress(EVENTS))
                .extracting(InputProgress::watermark, InputProgress::newest)
                .containsExactly(48_000L, 100_000L);
    }

    @Test
    void aSparsePartitionsLoneRecordNeitherHoldsTheOthersBackNorMovesTheClock() {
        readBoth();
        letIdle(B);
        rig.poll();
        rig.feed(B, at(900_000));
        rig.confirmEnd(B);
        assertThat(rig.progress(EVENTS).watermark()).isEqualTo(95_000);

        letIdle(A);
        rig.feed(B, at(900_001));
        rig.confirmEnd(B);
        Clock clock = new Clock(new ClockSpec(false, 5_000, 0, false), List.of(EVENTS), Times.START);
        clock.observe(rig.progress(EVENTS), rig.wall);
        assertThat(clock.time()).isEqualTo(95_000);
    }

    @Test
    void afterAPauseTwoRecordsConfirmATime() {
        readBoth();
        rig.feed(B, at(70_000), at(80_000));
        assertThat(rig.progress(EVENTS).watermark()).isEqualTo(45_000);
        rig.wall += Partition.PAUSE;
        rig.confirmEnd(B);
        assertThat(rig.progress(EVENTS).watermark()).isEqualTo(65_000);
    }

    @Test
    void theAgeOfTheLastRecordCountsFromItsTimestampAlsoAfterARestore() {
        long threeDays = 3 * 86_400_000L;
        rig.writer(A).add(at(100_000), 0, rig.wall - threeDays);
        rig.writer(A).flush();
        rig.poll();
        ReaderRig restored = new ReaderRig(JOB, rig.checkpoint());
        restored.wall += 30_000;
        restored.confirmEnd(A, B);
        assertThat(restored.progress(EVENTS).silence().recordAge()).isEqualTo(threeDays + 30_000);
    }

    @Test
    void aTrickleOfBadRecordsDoesNotStopTheClock() {
        readBoth();
        rig.wall += 29_000;
        rig.feed(B, BAD);
        rig.poll();
        rig.wall += 1_000;
        rig.confirmEnd(B);
        assertThat(rig.progress(EVENTS).watermark()).isEqualTo(95_000);
    }

    @Test
    void silenceBringsOneTickABeat() {
        readBoth();
        rig.wall += Signal.TIMEOUT_MILLIS - 1;
        assertThat(rig.poll()).isEmpty();
        rig.wall += 1;
        assertThat(rig.poll()).singleElement().isInstanceOf(InputProgress.class);
    }

    @Test
    void latenessDoesNotDependOnBatching() {
        Event[] events = new Random(7)
                .longs(3_000, 0, 12_000)
                .mapToObj(InputProgressTest::at)
                .toArray(Event[]::new);
        List<Event> expected = new ArrayList<>();
        long newest = Times.START;
        for (int i = 0; i < events.length; i++) {
            events[i] = at(events[i].time() + i * 100L);
            if (events[i].time() <= newest - 5_000) {
                expected.add(events[i]);
            }
            long[] lastFive = Arrays.stream(events, Math.max(0, i - 4), i + 1)
                    .mapToLong(Event::time)
                    .sorted()
                    .toArray();
            newest = i < 2 ? newest : Math.max(newest, lastFive[lastFive.length - 3]);
        }
        ReaderRig single = new ReaderRig(JOB, List.of(partition(EVENTS, 0)));
        single.feed(A, events);

        List<Event> late = new ArrayList<>();
        long clock = Times.START;
        for (Item item : single.poll()) {
            if (item instanceof InputProgress progress) {
                clock = progress.watermark();
            } else if (((Event) item).time() <= clock) {
                late.add((Event) item);
            }
        }
        assertThat(late).isNotEmpty().isEqualTo(expected);
    }

    @Test
    void aRestoreHoldsWhereEachPartitionStood() {
        readBoth();
        assertThat(new ReaderRig(JOB, rig.checkpoint()).progress(EVENTS)).isEqualTo(rig.progress(EVENTS));
    }

    @Test
    void anEndedPartitionStopsHoldingAndStaysInTheCheckpoint() {
        readBoth();
        rig.writer(B).handover().close();
        assertThat(rig.progress(EVENTS))
                .extracting(InputProgress::watermark, InputProgress::ended)
                .containsExactly(95_000L, false);

        rig.writer(A).handover().close();
        assertThat(rig.progress(EVENTS))
                .extracting(InputProgress::watermark, InputProgress::ended)
                .containsExactly(Times.END, true);
        assertThat(rig.reports).last().matches(ReaderStatus::ended);
        assertThat(rig.checkpoint()).hasSize(2);
    }

    @Test
    void afterALateStartTheFirstRecordSaysSinceWhenAllIsKnown() {
        ReaderRig late = new ReaderRig(JOB, List.of(Split.Records.unread(EVENTS, 0, 40, rig.wall)));
        assertThat(late.progress(EVENTS).completeSince()).isEqualTo(Times.END);

        late.feed(A, at(100_000), at(200_000));
        assertThat(late.poll().get(0))
                .extracting(progress -> ((InputProgress) progress).completeSince())
                .isEqualTo(105_000L);
        assertThat(new ReaderRig(JOB, late.checkpoint()).progress(EVENTS).completeSince())
                .isEqualTo(105_000);
    }

    @Test
    void aCutPartitionWithNoRecordIsUnknownUntilIdleAndThenWholeOnlyFromTheStart() {
        long start = rig.wall;
        ReaderRig cut = new ReaderRig(JOB, List.of(partition(EVENTS, 0), Split.Records.unread(EVENTS, 1, 40, start)));
        cut.feed(A, at(100_000));
        assertThat(cut.progress(EVENTS).completeSince()).isEqualTo(Times.END);

        cut.wall += 30_000;
        cut.confirmEnd(B);
        assertThat(cut.progress(EVENTS).completeSince()).isEqualTo(start);
    }

    @Test
    void aPartitionThatLagsDoesNotVouchForTheOthers() {
        ReaderRig late = new ReaderRig(
                JOB,
                List.of(Split.Records.unread(EVENTS, 0, 40, rig.wall), Split.Records.unread(EVENTS, 1, 40, rig.wall)));
        late.feed(A, at(100_000));
        late.feed(B, at(900_000));
        assertThat(late.progress(EVENTS).completeSince()).isEqualTo(905_000);
    }

    @Test
    void processingTimeStampsRecordsAndNeverGoesBackOrIdle() {
        IoSpec job = Specs.rolling(Specs.PROCESSING_TIME, 1000, EVENTS);
        ReaderRig live = new ReaderRig(job, List.of(partition(EVENTS, 0)));
        long start = live.wall;
        live.wall -= 10_000;
        live.feed(A, at(5));
        assertThat(live.poll(Event.class)).containsExactly(at(start));

        live.wall = start + 60_000;
        live.confirmEnd(A);
        assertThat(live.progress(EVENTS).watermark()).isEqualTo(live.wall - 1);
    }
}
