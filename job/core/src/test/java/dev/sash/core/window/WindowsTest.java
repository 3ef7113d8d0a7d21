package dev.sash.core.window;

import static dev.sash.core.Given.event;
import static dev.sash.core.Given.rolling;
import static dev.sash.core.Given.sliding;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.Job;
import dev.sash.core.aggregate.StandardAggregator;
import dev.sash.core.expr.Conditions;
import dev.sash.core.record.Event;
import dev.sash.core.record.Input;
import dev.sash.core.record.Origin;
import dev.sash.core.record.Reason;
import dev.sash.core.record.Reject;
import dev.sash.core.record.Rule;
import dev.sash.core.record.RulesMark;
import dev.sash.core.rules.RuleBook;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.value.Amount;
import dev.sash.core.value.Times;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Worked cases: late input, long rules, conditions, options that change across a restore, and limits. */
class WindowsTest {
    private static final WindowSpec ROLLING = rolling(10, 100, Emit.FINAL);
    private static final WindowSpec BY_DEFAULT =
            new WindowSpec(Pipeline.ROLLING, 10, 10, false, 0, 0, null, List.of(StandardAggregator.SUM), Emit.FINAL);
    private static final WindowSpec SLIDING = sliding(20, 100, 10, Emit.FINAL);

    @Test
    void decimalsDoNotDriftAndSumsDoNotOverflow() {
        Job job = new Job(ROLLING, 0).rulesRead();
        job.send(event("a", 1, "0.1"), event("a", 2, "0.20"), event("a", 3, "-0.3"));
        for (int i = 0; i < 100; i++) {
            job.send(event("b", 1, "999999999999999999.5"));
        }
        assertThat(job.advance(3).takeLines())
                .contains("a -7..3 amount=-0.3 sum=0", "b -9..1 amount=999999999999999999.5 sum=99999999999999999950");
    }

    @Test
    void aLateEventGetsItsOwnRowAndCountsInLaterOnes() {
        Job job = new Job(ROLLING, 50).rulesRead().send(event("k", 1000, 1), event("k", 1005, 2));
        job.advance(1005).takeRows();
        job.send(event("k", 1002, 4), event("k", 1006, 8)).advance(1006);
        assertThat(job.takeLines()).containsExactly("k 992..1002 amount=4 sum=5 late", "k 996..1006 amount=8 sum=15");
    }

    @Test
    void aLateEventAtTheEdgeOfHistoryIsPartialAndBeyondItAReject() {
        Job job = new Job(ROLLING, 0).rulesRead().advance(1000);
        job.send(event("k", 905, 1), event("k", 899, 2));
        assertThat(job.takeLines()).containsExactly("k 895..905 amount=1 sum=1 partial late");
        assertThat(job.rejects).extracting(Reject::reason).containsExactly(Reason.LATE);
    }

    @Test
    void aLateEventCountsInSlidingWindowsThatAreStillOpen() {
        Job job = new Job(SLIDING, 50).rulesRead().advance(1000);
        job.restore(SLIDING, 2, Job.PLENTY).rulesRead();
        job.send(event("k", 990, 1), event("k", 989, 2)).advance(2000);
        assertThat(job.takeLines()).containsExactly("k 990..1010 sum=1");
        assertThat(job.rejects).extracting(Reject::reason).containsExactly(Reason.LATE);
    }

    @Test
    void aLateEventIsKeptForAWindowThatIsKnownToGrow() {
        Job job = new Job(SLIDING, 0).rulesRead().send(new Rule("k", 1015, 50)).advance(1000);
        assertThat(job.send(event("k", 975, 1)).advance(2000).takeLines()).containsExactly("k 970..1020 sum=1");
    }

    @Test
    void aStoredRuleThatNoLongerFitsTheHistoryIsARejectWhenReadAgain() {
        Rule rule = new Rule("k", 0, 100);
        Job job = new Job(ROLLING, 0).send(rule).rulesRead();
        job.restore(rolling(10, 50, Emit.FINAL), 1, Job.PLENTY)
                .send(rule.asReread())
                .rulesRead();
        assertThat(job.send(event("k", 500, 1)).advance(500).takeLines()).containsExactly("k 490..500 amount=1 sum=1");
        assertThat(job.rejects).extracting(Reject::reason).containsExactly(Reason.WINDOW);
    }

    @Test
    void aLateRuleAppliesToUnwrittenRowsUnlessANewerOneIsInForce() {
        Job job = new Job(ROLLING, 0).rulesRead().advance(1000);
        job.send(new Rule("k", 500, 30), event("k", 1001, 1)).advance(1001);
        job.send(new Rule("k", 400, 5), event("k", 1002, 1)).advance(1002);
        assertThat(job.takeLines()).containsExactly("k 971..1001 amount=1 sum=1", "k 972..1002 amount=1 sum=2");
    }

    @Test
    void anOldRuleDoesNotUndoALaterEnd() {
        Job job = new Job(ROLLING, 0).rulesRead().send(new Rule("k", 500, Rule.ENDED));
        job.advance(9000).send(new Rule("k", 400, 50), event("k", 9001, 1)).advance(9001);
        assertThat(job.takeLines()).containsExactly("k 8991..9001 amount=1 sum=1");
    }

    @Test
    void underProcessingTimeARuleAppliesAsReadUnlessOutranked() {
        Job job = new Job(ROLLING, new ClockSpec(true, 0, 0, true)).rulesRead();
        job.send(new Rule("k", 9999, 30), new Rule("k", 1, 5), event("k", 100, 1))
                .advance(100);
        job.send(new Rule("k", Rule.UNTIMED, 40), event("k", 101, 1)).advance(101);
        assertThat(job.takeLines()).containsExactly("k 61..101 amount=1 sum=2", "k 70..100 amount=1 sum=1");
    }

    @Test
    void rowsOnArrivalWaitForTheRulesThroughARestore() {
        WindowSpec spec = rolling(10, 100, Emit.ARRIVAL);
        Job job = new Job(spec, 0).send(event("k", 100, 10), event("k", 130, 5));
        assertThat(job.restore(spec, 3, 1).takeLines()).isEmpty();
        job.send(new Rule("k", Rule.UNTIMED, 60)).rulesRead();
        assertThat(job.takeLines()).containsExactly("k 40..100 amount=10 sum=10", "k 70..130 amount=5 sum=15");
    }

    @Test
    void eventsWithNoRuleAreCountedAndCountOnceThereIsOne() {
        for (WindowSpec spec : List.of(rolling(0, 100, Emit.FINAL), sliding(0, 100, 10, Emit.CHANGE))) {
            Job job = new Job(spec, 0).rulesRead().send(event("k", 1, 1), event("k", 1, 2), event("k", 15, 4));
            assertThat(job.advance(20).takeLines()).isEmpty();
            assertThat(job.withoutRule).isEqualTo(3);
            job.send(new Rule("k", Rule.UNTIMED, 50), event("k", 25, 8)).advance(30);
            assertThat(job.takeLines()).singleElement().asString().endsWith("sum=15");
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {Job.PLENTY, 1})
    void aCommonRuleThatGrowsWakesKeysWithNothingScheduled(long budget) {
        Job job = new Job(SLIDING, 0).restore(SLIDING, 1, budget).rulesRead();
        job.send(event("k", 5, 7)).advance(50).takeRows();
        job.send(new Rule("*", Rule.UNTIMED, 60)).advance(200);
        assertThat(job.takeLines()).containsExactly("k 0..60 sum=7");
    }

    @ParameterizedTest
    @ValueSource(longs = {Job.PLENTY, 1})
    void aDefaultWindowThatGrowsAtARestoreWakesKeysToo(long budget) {
        Job job = new Job(SLIDING, 0).restore(SLIDING, 1, budget).rulesRead();
        job.send(event("k", 5, 7)).advance(50).takeRows();
        job.restore(sliding(60, 100, 10, Emit.FINAL), 2, budget).rulesRead().advance(200);
        assertThat(job.takeLines()).containsExactly("k 0..60 sum=7");
    }

    @Test
    void rowsArePartialAfterTheHistoryIsRaisedUntilItHasFilled() {
        Job job = new Job(ROLLING, 0).rulesRead().send(event("k", 800, 1), event("k", 950, 2));
        job.advance(1000).takeRows();
        job.restore(rolling(300, 300, Emit.FINAL), 2, Job.PLENTY).rulesRead();
        job.send(event("k", 1050, 4), event("k", 1200, 8)).advance(1200);
        assertThat(job.takeLines())
                .containsExactly("k 750..1050 amount=4 sum=6 partial", "k 900..1200 amount=8 sum=14");
    }

    @Test
    void rowsThatReachBeforeTheStartOfReadingArePartial() {
        Job job = new Job(ROLLING, 0).rulesRead();
        job.completeSince.put(Input.EVENTS, 100L);
        job.send(event("k", 109, 1), event("k", 110, 1)).advance(110);
        assertThat(job.takeLines()).containsExactly("k 100..110 amount=1 sum=2", "k 99..109 amount=1 sum=1 partial");
    }

    @Test
    void onlyAnExplicitMaxWindowShortensTheHistory() {

        Job job = new Job(ROLLING, 0).rulesRead().send(event("k", 0, 1));
        job.restore(BY_DEFAULT, 1, Job.PLENTY).rulesRead().advance(80).takeRows();
        job.send(new Rule("k", Rule.UNTIMED, 100), event("k", 90, 2)).advance(90);
        assertThat(job.takeLines()).containsExactly("k -10..90 amount=2 sum=3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"k", "*"})
    void aLongerRuleThatComesLaterIsPartialUntilItsWindowIsCovered(String owner) {
        Job job = new Job(BY_DEFAULT, 0)
                .rulesRead()
                .send(event("k", 900, 1), event("k", 995, 2))
                .advance(1000);
        job.takeRows();
        job.send(new Rule(owner, Rule.UNTIMED, 300), event("k", 1100, 4)).advance(1100);
        job.restore(BY_DEFAULT, 2, 1).rulesRead().send(event("k", 1290, 8)).advance(1290);

        assertThat(job.takeLines())
                .containsExactly("k 800..1100 amount=4 sum=6 partial", "k 990..1290 amount=8 sum=14");
        assertThat(job.rejects).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"k", "*"})
    void historyIsFreedOnceItsLongRuleHasGone(String owner) {
        Job job = new Job(BY_DEFAULT, 0)
                .send(new Rule(owner, Rule.UNTIMED, 100_000))
                .rulesRead();
        job.send(event("k", 5, 1)).advance(1000);
        assertThat(job.memory()).isPositive();

        job.send(new Rule(owner, Rule.UNTIMED, Rule.ENDED), event("k", 1001, 1)).advance(2000);
        assertThat(job.memory()).isZero();
    }

    @Test
    void onlyTheKeyOfALongRuleKeepsMore() {
        Job job = new Job(BY_DEFAULT, 0)
                .send(new Rule("k", Rule.UNTIMED, 100_000))
                .rulesRead();
        long ofTheRule = job.memory();
        assertThat(job.send(event("other", 5, 1)).advance(1000).memory()).isEqualTo(ofTheRule);
    }

    @ParameterizedTest
    @ValueSource(longs = {Job.PLENTY, 1})
    void anIdIsRememberedForAsLongAsItsKeysHistoryAlsoIfThatGrowsLater(long budget) {
        Job job = new Job(BY_DEFAULT, 0).restore(BY_DEFAULT, 1, budget).rulesRead();
        for (long time : List.of(0L, 500L, 501L)) {
            job.advance(time - 1)
                    .send(new Event("k", time, new Amount(1, 0), null, "x", null))
                    .advance(time);
            job.send(new Rule("k", Rule.UNTIMED, 500))
                    .restore(BY_DEFAULT, 2, budget)
                    .rulesRead();
        }
        assertThat(job.takeLines()).containsExactly("k -10..0 amount=1 sum=1", "k 1..501 amount=1 sum=1");
    }

    @Test
    void aConditionThatAPartialTotalDoesNotMeetIsUndecided() {
        Job job = new Job(BY_DEFAULT, 0).rulesRead().send(event("k", 800, 2700)).advance(1000);
        job.takeRows();
        job.send(when(300, "sum > 2000"), event("k", 1001, 900), event("k", 1400, 900))
                .advance(1400);

        assertThat(job.takeLines()).isEmpty();
        assertThat(job.undecided).isOne();
        assertThat(job.undecidedUntil).isEqualTo(1290);
    }

    @Test
    void theFirstChangeThatNoLongerMeetsTheConditionClearsIt() {
        Job job = new Job(sliding(0, 100, 10, Emit.CHANGE), 0)
                .send(when(10, "sum > 100"))
                .rulesRead();
        job.send(event("k", 1, 150), event("k", 11, 20), event("k", 21, 30), event("k", 31, 101));

        assertThat(job.advance(100).takeLines())
                .containsExactly(
                        "k 0..10 sum=150", "k 10..20 sum=20 cleared", "k 30..40 sum=101", "k 40..50 sum=0 cleared");
    }

    @Test
    void aConditionThatAnEmptyWindowMeetsIsClearedByTheNextEvent() {
        Job job = new Job(sliding(0, 100, 10, Emit.CHANGE), 0)
                .send(when(10, "count < 1"))
                .rulesRead();
        job.send(event("k", 1, 1), event("k", 5001, 2));

        assertThat(job.advance(5010).takeLines()).containsExactly("k 10..20 sum=0", "k 5000..5010 sum=2 cleared");
    }

    @Test
    void aChangeOfTheCommonRulePausesBetweenShardsAndGoesOnAfterARestore() {
        Job job = new Job(SLIDING, 0).rulesRead();
        for (int key = 0; key < 100; key++) {
            job.send(event("k" + key, 5, 7));
        }
        job.advance(50).takeRows();

        job.pauses = keys -> true;
        assertThat(job.send(new Rule("*", Rule.UNTIMED, 60)).advance(200).takeRows())
                .isEmpty();
        job.restore(SLIDING, 3, 1).rulesRead().pauses = keys -> false;

        assertThat(job.advance(200).takeLines()).hasSize(100).allMatch(line -> line.endsWith(" 0..60 sum=7"));
    }

    @Test
    void aCommonRuleThatWasOnceTooLongWakesSpilledKeysWhenItIsReadAgain() {
        Rule rule = new Rule("*", Rule.UNTIMED, 200);
        Job job = new Job(SLIDING, 0).restore(SLIDING, 1, 1).send(rule).rulesRead();
        job.send(event("k", 5, 7)).advance(50).takeRows();

        WindowSpec unlimited = new WindowSpec(
                Pipeline.SLIDING, 20, 100, false, 10, 0, null, List.of(StandardAggregator.SUM), Emit.FINAL);
        job.restore(unlimited, 1, 1).send(rule.asReread()).rulesRead().advance(60);
        assertThat(job.takeLines()).containsExactly("k -140..60 sum=7 partial");
    }

    private static Rule when(long window, String condition) {
        return new Rule("k", Rule.UNNAMED, Rule.UNTIMED, window, Conditions.thresholds(condition), null);
    }

    @Test
    void aChangedRulesFileReplacesTheStoredRules() {
        Job job = new Job(ROLLING, 0).send(new RulesMark(7, false), new Rule("k", 0, 50), new Rule("*", 0, 60));
        job.send(new RulesMark(7, true)).restore(ROLLING, 2, 1);
        job.send(new RulesMark(8, false), new RulesMark(8, true), event("k", 100, 1))
                .advance(100);
        assertThat(job.takeLines()).containsExactly("k 90..100 amount=1 sum=1");
    }

    @Test
    void aRuleBeyondALimitIsARejectAndTheOneBeforeStays() {
        Job job = new Job(sliding(0, 2_000_000, 1, Emit.FINAL), 0).rulesRead();
        job.send(new Rule("k", 0, 1), new Rule("k", 1, 2_000_001), new Rule("k", 2, 1_000_001), event("k", 5, 1));
        assertThat(job.advance(100).takeLines()).containsExactly("k 5..6 sum=1");
        assertThat(job.rejects)
                .extracting(Reject::message)
                .satisfiesExactly(
                        message -> assertThat(message).contains("--max-window"),
                        message -> assertThat(message).contains("--emit change"));
    }

    @Test
    void aKeyHasALimitedNumberOfNames() {
        Job job = new Job(rolling(0, 100, Emit.FINAL), 0).rulesRead();
        for (int i = 0; i <= RuleBook.MAX_NAMES; i++) {
            job.send(new Rule("k", "n" + i, 0, 10, List.of(), null));
        }
        assertThat(job.send(event("k", 1, 1)).advance(1).takeRows()).hasSize(RuleBook.MAX_NAMES);
        assertThat(job.rejects).extracting(Reject::reason).containsExactly(Reason.RULE);
    }

    @Test
    void aResendIsSkippedWhileItsFirstCopyIsKept() {
        Job job = new Job(ROLLING, 0).rulesRead();
        for (long time : List.of(0L, 100L, 101L)) {
            job.send(new Event("k", time, new Amount(1, 0), null, "x", null)).advance(time);
        }
        assertThat(job.takeLines()).containsExactly("k -10..0 amount=1 sum=1", "k 91..101 amount=1 sum=1");
        assertThat(job.resends).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRejectedEventCanBeSentAgainWithItsId(boolean heldForTheRules) {
        Job job = new Job(SLIDING, 0).rulesRead().advance(100);
        if (heldForTheRules) {
            job.restore(SLIDING, 1, Job.PLENTY);
        }
        job.send(new Event("k", 5, new Amount(1, 0), null, "x", Origin.line("in", 7, new byte[0])));
        job.rulesRead().send(new Event("k", 101, new Amount(5, 0), null, "x", null));

        assertThat(job.advance(110).takeLines()).containsExactly("k 90..110 sum=5");
        assertThat(job.rejects).extracting(Reject::position).containsExactly("in line 7");
        assertThat(job.resends).isZero();
    }

    @Test
    void changesEndInZeroAndSleepThroughTheSlidesBetween() {
        // A pipeline that looked at each of these 10^12 slides would never finish.
        long window = 1_000_000_000_000L;
        Job job = new Job(sliding(window, window, 1, Emit.CHANGE), 0).rulesRead();
        assertThat(job.send(event("k", window, 3)).advance(Times.END).takeLines())
                .containsExactly("k 1..1000000000001 sum=3", "k 1000000000001..2000000000001 sum=0");
    }
}
