package dev.sash.flink.restore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sash.core.bytes.FormatVersion;
import dev.sash.flink.restore.FormatOne.Form;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The snapshots that each released format version has left in the repository. */
@Timeout(120)
class StoredSavepointsTest {
    private static final int LAST_RELEASED_VERSION = 1;

    @TempDir
    Path scratch;

    @BeforeAll
    @Timeout(600)
    static void writeTheMissingOnesOfThisVersionOnRequest(@TempDir Path scratch) throws IOException {
        int version = FormatVersion.CURRENT;
        for (StoredJob job : Boolean.getBoolean("sash.write-savepoints") ? StoredJob.ALL : List.<StoredJob>of()) {
            if (Files.notExists(job.folder(version).resolve(StoredJob.METADATA))) {
                new SnapshotWriter(job, version, job.folder(version), scratch).write();
            }
        }
    }

    static Stream<Arguments> snapshots() {
        return IntStream.rangeClosed(1, LAST_RELEASED_VERSION)
                .boxed()
                .flatMap(version -> StoredJob.ALL.stream().map(job -> Arguments.of(job, version)));
    }

    @ParameterizedTest
    @MethodSource("snapshots")
    void goesOnToTheRowsOfAnUnbrokenRun(StoredJob job, int version) throws IOException {
        new RestoredRun(job, version, scratch).assertRowsOfAnUnbrokenRun();
    }

    @Test
    void aFileOfShortTimesIsRefusedWithoutItsFormat() throws IOException {
        RestoredRun run = new RestoredRun(StoredJob.named("files"), 1, scratch).withoutOldDefault();

        assertThatThrownBy(run::assertRowsOfAnUnbrokenRun).hasMessageContainingAll("--events.time-format", "epoch-ms");
    }

    @Test
    void aSnapshotWithTheFormerDefaultOffsetIsRefusedNamingIt() throws IOException {
        RestoredRun run = new RestoredRun(StoredJob.named("sliding-zone"), 1, scratch).withoutOldDefault();
        assertThatThrownBy(run::assertRowsOfAnUnbrokenRun)
                .hasMessageContaining(
                        "--offset cannot change across a restore: it was '23h' and is now 'the calendar of Europe/Berlin'");
    }

    /** Capitals are Sash's forms. The other words are names of Flink's states that are not empty. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rolling                  | SPILLED_KEY WAKES RECORDS RULE POSITION FIXED_OPTIONS RECEIPT COMMITTABLE
            sliding                  | SPILLED_KEY WAKES RECORDS RULE
            interval-join            | SPILLED_KEY WAKES RECORDS
            window-join              | SPILLED_KEY WAKES RECORDS
            ttl-join                 | SPILLED_KEY WAKES RECORDS MEETINGS
            rolling-logs             | LOG_HEADER LOG_IMAGE LOG_ADDED LOG_DROPPED ID EVERY_KEY_RULE NAMED_RULE CONDITION
            rolling-ids-spilled      | SPILLED_KEY WAKES ID EVERY_KEY_RULE NAMED_RULE CONDITION
            sliding-change-logs      | LOG_IMAGE LOG_ADDED LOG_NOTED PAGE_REFERENCE LEAF_PAGE BRANCH_PAGE LAST_CHANGE
            sliding-change-spilled   | SPILLED_KEY WAKES PAGE_REFERENCE LEAF_PAGE BRANCH_PAGE LAST_CHANGE CONDITION
            interval-join-logs       | LOG_IMAGE LOG_ADDED PAGE_REFERENCE LEAF_PAGE
            window-join-logs         | LOG_IMAGE RECORDS
            ttl-join-logs            | LOG_IMAGE LOG_ADDED LOG_NOTED MEETINGS
            held-events              | LOG_IMAGE HELD_EVENT SUMMARY
            open-transaction         | RECEIPT COMMITTABLE native
            files                    | POSITION FILE_FINGERPRINT FILE_MARK EVERY_KEY_RULE
            sliding-zone             | LOG_IMAGE RECORDS
            rolling-sql              | WAITING_EVENT STANDING_RULE upcoming-rules kept-history
            sliding-sql              | WAITING_EVENT STANDING_RULE progress history
            interval-join-sql        | IntervalJoinLeftCache IntervalJoinRightCache
            window-join-sql          | left-records right-records
            ttl-join-sql             | left-records right-records
            sliding-datastream       | WAITING_EVENT STANDING_RULE HISTORY_TOTALS WINDOW_SHARE
            interval-join-datastream | LEFT_BUFFER RIGHT_BUFFER
            window-join-datastream   | window-contents
            """)
    void aSnapshotOfVersionOneHolds(String job, String expected) throws IOException {
        FormatOne contents = new RestoredRun(StoredJob.named(job), 1, scratch).contents();
        Stream<String> forms = contents.places.keySet().stream().map(Form::name);
        assertThat(Stream.concat(forms, contents.states.stream())).contains(expected.split(" "));
    }

    @Test
    void everyFormOfVersionOneIsInSomeSnapshot() throws IOException {
        Set<Form> held = EnumSet.noneOf(Form.class);
        for (StoredJob job : StoredJob.ALL) {
            held.addAll(new RestoredRun(job, 1, scratch).contents().places.keySet());
        }
        assertThat(held).containsExactly(Form.values());
    }

    @Test
    void aNewSnapshotNamesOnlyTheClassThatNeverMoves() throws IOException {
        Path folder = scratch.resolve("snapshot");
        new SnapshotWriter(StoredJob.named("sliding-datastream"), FormatVersion.CURRENT, folder, scratch).write();
        String metadata = Files.readString(folder.resolve(StoredJob.METADATA), StandardCharsets.ISO_8859_1);
        assertThat(Pattern.compile("dev.sash[\\w.$]*")
                        .matcher(metadata)
                        .results()
                        .map(MatchResult::group))
                .containsOnly("dev.sash.stored.CodecSnapshot");
        assertThat(metadata).contains("item", "window-share", "rule-in-force", "totals");
    }

    /** So no reader can change its idea of a form and leave the restores above green. */
    @Tag("slow")
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FIXED_OPTIONS    | 1 | rolling
            POSITION         | 2 | rolling
            FILE_FINGERPRINT | 2 | files
            FILE_MARK        | 2 | files
            RECEIPT          | 64 | open-transaction
            COMMITTABLE      | 8 | rolling
            SUMMARY          | 1 | held-events
            EVERY_KEY_RULE   | 1 | rolling-logs
            LOG_HEADER       | 1 | rolling-logs
            LOG_IMAGE        | 1 | rolling-logs
            LOG_ADDED        | 1 | rolling-logs
            LOG_DROPPED      | 8 | rolling-logs
            LOG_NOTED        | 1 | sliding-change-logs
            RECORDS          | 1 | rolling
            PAGE_REFERENCE   | 1 | sliding-change-logs
            LEAF_PAGE        | 8 | sliding-change-logs
            BRANCH_PAGE      | 1 | sliding-change-spilled
            SPILLED_KEY      | 2 | sliding
            WAKES            | 2 | sliding-change-spilled
            ID               | 1 | rolling-ids-spilled
            HELD_EVENT       | 1 | held-events
            RULE             | 1 | rolling-logs
            NAMED_RULE       | 1 | rolling-logs
            CONDITION        | 2 | rolling-logs
            LAST_CHANGE      | 1 | sliding-change-logs
            MEETINGS         | 1 | ttl-join-logs
            WAITING_EVENT    | 2 | sliding-datastream
            STANDING_RULE    | 1 | sliding-datastream
            HISTORY_TOTALS   | 2 | sliding-datastream
            WINDOW_SHARE     | 2 | sliding-datastream
            """)
    void oneOtherByteInAFormFailsTheRestore(Form form, int bits, String job) throws IOException {
        RestoredRun run = new RestoredRun(StoredJob.named(job), 1, scratch);
        run.contents().places.get(form).forEach(place -> run.flipBits(place, bits));
        assertThat(catchThrowable(run::assertRowsOfAnUnbrokenRun)).isNotNull();
    }
}
