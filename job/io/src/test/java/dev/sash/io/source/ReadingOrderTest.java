package dev.sash.io.source;

import static dev.sash.core.record.Input.EVENTS;
import static dev.sash.io.source.InputProgressTest.JOB;
import static dev.sash.io.source.InputProgressTest.at;
import static dev.sash.io.source.ReaderRig.partition;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.api.types.Batch;
import dev.sash.core.record.Event;
import dev.sash.core.record.Input;
import dev.sash.core.record.Item;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Rule;
import dev.sash.core.record.RulesMark;
import dev.sash.core.value.Times;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.fetch.Split;
import dev.sash.io.testing.Specs;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ReadingOrderTest {
    private static final IoSpec WITH_RULES = Specs.rolling(Specs.EVENT_TIME, 1000, EVENTS, Input.RULES);
    private static final Rule RULE = new Rule("k", 0, 1_000);
    private static final int MANY = (int) Merge.ALLOWED_LEAD * 2;

    private static Item[] from(long time, int count) {
        return LongStream.range(time, time + count)
                .mapToObj(InputProgressTest::at)
                .toArray(Item[]::new);
    }

    private static ReaderStatus others(boolean ready, long floor) {
        return new ReaderStatus(ready, floor, Set.of(), Map.of(), false);
    }

    @Test
    void noEventIsReadBeforeTheRulesThatExist() {
        ReaderRig rig = new ReaderRig(WITH_RULES, List.of(Split.Rules.UNREAD, partition(EVENTS, 0)));
        rig.feed("events-0", at(1));
        rig.feed("rules", RULE);
        assertThat(rig.poll(Keyed.class)).containsExactly(RULE);
        assertThat(rig.reports).noneMatch(ReaderStatus::ready);

        rig.writer("rules").mark(new RulesMark(RulesMark.LIVE, true));
        assertThat(rig.poll(Keyed.class)).containsExactly(at(1));
        assertThat(rig.reports).last().matches(ReaderStatus::ready);
    }

    @Test
    void aReaderWaitsForTheOneThatHasTheRules() {
        ReaderRig rig = new ReaderRig(WITH_RULES, List.of(partition(EVENTS, 0)));
        rig.reader.handleSourceEvents(others(false, Times.END));
        rig.feed("events-0", at(1));
        assertThat(rig.poll(Event.class)).isEmpty();

        rig.reader.handleSourceEvents(others(true, Times.END));
        assertThat(rig.poll(Event.class)).containsExactly(at(1));
    }

    @Test
    void rulesThatAreReadAgainAreMarkedAndTheirRejectsLeftOut() {
        ReaderRig before = new ReaderRig(WITH_RULES, List.of(Split.Rules.UNREAD));
        before.feed("rules", RULE, InputProgressTest.BAD);
        assertThat(before.poll()).containsExactly(RULE, InputProgressTest.BAD);

        ReaderRig after = new ReaderRig(WITH_RULES, before.checkpoint());
        after.feed("rules", RULE, InputProgressTest.BAD, RULE, InputProgressTest.BAD);
        assertThat(after.poll()).containsExactly(RULE.asReread(), RULE, InputProgressTest.BAD);
    }

    @Test
    void aRestoreWithoutRulesDropsTheirSplit() {
        ReaderRig rig = new ReaderRig(JOB, List.of(Split.Rules.UNREAD, partition(EVENTS, 0)));
        assertThat(rig.checkpoint()).extracting(Split::splitId).containsExactly("events-0");
    }

    @Test
    void thePartitionThatIsBehindIsReadFirst() {
        ReaderRig rig = new ReaderRig(JOB, List.of(partition(EVENTS, 0), partition(EVENTS, 1)));
        rig.feed("events-0", from(86_400_000, 3 * Batch.FULL));
        rig.feed("events-1", from(0, 3 * Batch.FULL));

        assertThat(rig.poll(Event.class).subList(Batch.FULL, 6 * Batch.FULL))
                .extracting(Event::time)
                .isSorted();
    }

    @Test
    void aPartitionRunsOnlySoFarAheadOfABacklogAndGoesOnWhenThatIsGone() {
        ReaderRig rig = new ReaderRig(JOB, List.of(partition(EVENTS, 0), partition(EVENTS, 1)));
        rig.feed("events-0", from(86_400_000, MANY));
        rig.feed("events-1", at(0));
        int read = rig.poll(Event.class).size();
        assertThat(read).isLessThan((int) Merge.ALLOWED_LEAD);
        assertThat(rig.writer("events-0").handover().isHeldBack()).isTrue();

        rig.confirmEnd("events-1");
        assertThat(read + rig.poll(Event.class).size()).isEqualTo(MANY + 1);
    }

    @Test
    void aReaderRunsOnlySoFarAheadOfAnother() {
        ReaderRig rig = new ReaderRig(JOB, List.of(partition(EVENTS, 0)));
        rig.reader.handleSourceEvents(others(true, 0));
        rig.feed("events-0", from(86_400_000, MANY));
        int read = rig.poll(Event.class).size();
        assertThat(read).isBetween((int) Merge.ALLOWED_LEAD, (int) Merge.ALLOWED_LEAD + Batch.FULL);

        rig.reader.handleSourceEvents(others(true, 86_400_000 + MANY));
        assertThat(read + rig.poll(Event.class).size()).isEqualTo(MANY);
    }
}
