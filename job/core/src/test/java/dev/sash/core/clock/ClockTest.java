package dev.sash.core.clock;

import static dev.sash.core.record.Input.EVENTS;
import static dev.sash.core.record.Input.LEFT;
import static dev.sash.core.record.Input.RIGHT;
import static dev.sash.core.record.Input.RULES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.record.Input;
import dev.sash.core.record.InputProgress;
import dev.sash.core.record.RulesMark;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.value.Times;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClockTest {
    private static final long DELAY = 5;
    private static final long WALL = 1_000;

    @Test
    void itWaitsForEveryPartitionAndFollowsTheSlowest() {
        Clock clock = clock(false, EVENTS);
        clock.observe(
                new InputProgress(EVENTS, 0, 2, 3, 95, 95, 100, InputProgress.Silence.NONE, false, Times.START), WALL);
        assertThat(clock.time()).isEqualTo(Times.START);
        clock.observe(
                new InputProgress(EVENTS, 1, 1, 3, 45, 45, 50, InputProgress.Silence.NONE, false, Times.START), WALL);
        assertThat(clock.time()).isEqualTo(45);
        clock.observe(
                new InputProgress(EVENTS, 1, 1, 3, Times.END, 45, 50, silence(30, WALL), false, Times.START), WALL);
        assertThat(clock.time()).isEqualTo(95);
        clock.observe(
                new InputProgress(EVENTS, 1, 1, 3, 46, 46, 51, InputProgress.Silence.NONE, false, Times.START), WALL);
        assertThat(clock.time()).isEqualTo(95);
    }

    @Test
    void aSilentInputStopsItAtItsNewestTime() {
        Clock clock = clock(false, LEFT, RIGHT);
        clock.observe(InputProgress.upTo(LEFT, 900), WALL);
        clock.observe(idle(RIGHT, 100, DELAY - 1), WALL);
        assertThat(clock.time()).isEqualTo(95);
        clock.observe(idle(RIGHT, 100, 500), WALL);
        assertThat(clock.time()).isEqualTo(100);
        assertThat(clock.waitedFor()).isEqualTo(RIGHT);
    }

    @Test
    void theFirstReaderToSeeABurstDoesNotOutrunTheOthers() {
        Clock clock = clock(false, EVENTS);
        clock.observe(
                new InputProgress(EVENTS, 0, 1, 2, Times.END, 5, 10, silence(50, WALL), false, Times.START), WALL);
        clock.observe(
                new InputProgress(EVENTS, 1, 1, 2, Times.END, 5, 10, silence(50, WALL), false, Times.START), WALL);
        clock.observe(
                new InputProgress(EVENTS, 0, 1, 2, 95, 95, 100, InputProgress.Silence.NONE, false, Times.START),
                WALL + 1);
        assertThat(clock.time()).isEqualTo(10);
        clock.observe(
                new InputProgress(EVENTS, 1, 1, 2, Times.END, 5, 10, silence(90, WALL), false, Times.START),
                WALL + 9000);
        assertThat(clock.time()).isEqualTo(10);

        // The other reader has now seen its partition silent for all of --idle-after since the burst.
        clock.observe(
                new InputProgress(EVENTS, 1, 1, 2, Times.END, 5, 10, silence(99, WALL + 1), false, Times.START),
                WALL + 9001);
        assertThat(clock.time()).isEqualTo(95);
    }

    @Test
    void aQuietClockRunsOnButNeverPastTheWall() {
        Clock clock = clock(true, EVENTS);
        clock.observe(idle(EVENTS, 100, 500), WALL);
        assertThat(clock.time()).isEqualTo(595);
        clock.observe(idle(EVENTS, 100, 5000), WALL);
        assertThat(clock.time()).isEqualTo(WALL - DELAY);
    }

    @Test
    void aRestoredClockStandsUntilTheRulesAreRead() {
        Clock clock = new Clock(new ClockSpec(false, DELAY, 0, false), List.of(EVENTS, RULES), 50);
        clock.observe(InputProgress.end(EVENTS), WALL);
        assertThat(clock.time()).isEqualTo(50);
        assertThat(clock.waitedFor()).isEqualTo(RULES);
        clock.observe(new RulesMark(RulesMark.LIVE, true));
        assertThat(clock.time()).isEqualTo(Times.END);
    }

    private static Clock clock(boolean runsWhenQuiet, Input... inputs) {
        return new Clock(new ClockSpec(false, DELAY, 0, runsWhenQuiet), List.of(inputs), Times.START);
    }

    private static InputProgress.Silence silence(long duration, long idleFrom) {
        return new InputProgress.Silence(duration, duration, idleFrom);
    }

    private static InputProgress idle(Input input, long newest, long silentFor) {
        return new InputProgress(
                input, 0, 1, 1, Times.END, newest - DELAY, newest, silence(silentFor, WALL), false, Times.START);
    }
}
