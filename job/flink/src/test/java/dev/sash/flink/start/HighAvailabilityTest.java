package dev.sash.flink.start;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.flink.testing.CountedEvents;
import dev.sash.flink.testing.Deployment;
import dev.sash.io.testing.Broker;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import org.apache.flink.util.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Restores that come through high availability, on application clusters that run the job's {@code main}. */
@Tag("slow")
@Timeout(120)
class HighAvailabilityTest {
    private static final String TO_THE_END = " --kafka.stop latest";

    private final Broker broker = Broker.shared();
    private final CountedEvents events = new CountedEvents();
    private final String output = broker.topic("rows", 1);
    private final String options = events.options() + " --output kafka:" + output;

    @TempDir
    Path folder;

    private Deployment deployment;

    @BeforeEach
    void create() throws Exception {
        deployment = new Deployment(folder);
    }

    @AfterEach
    void delete() throws Exception {
        deployment.close();
    }

    @Test
    void aLastStateUpgradeToAnotherApproachFailsByNameAndCanBeRolledBack() throws Exception {
        run("");

        deployment.upgradeByLastState(options + " --approach sql");

        assertRefusedAndResumed("--approach cannot change across a restore: it was 'state' and is now 'sql'.");
    }

    @ParameterizedTest
    @CsvSource({
        "adaptive, --events.key card, --events.key cannot change across a restore",
        "default, --no-such-option 1, --no-such-option"
    })
    void everyRefusalLeavesTheCheckpointToGoBackTo(String scheduler, String change, String cause) throws Exception {
        deployment.set("jobmanager.scheduler", scheduler);
        deployment.set("parallelism.default", "2");
        run("");

        deployment.upgradeByLastState(options + " " + change);

        assertRefusedAndResumed(cause);
    }

    @Test
    void aChangedNumberOfKeyGroupsIsRefusedByName() throws Exception {
        run("");

        deployment.set("pipeline.max-parallelism", "240");
        deployment.upgradeByLastState(options);

        deployment.set("pipeline.max-parallelism", "120");
        assertRefusedAndResumed("pipeline.max-parallelism cannot change across a restore: it was '120'");
    }

    @Test
    void aChangeThatOnlyARestoreByPathCanMakeSaysSo() throws Exception {
        run("");
        String toFile = events.options() + " --output " + folder.resolve("rows.jsonl");

        deployment.upgradeByLastState(toFile);
        assertThat(deployment.awaitFailure()).contains("Restart the job as it is");

        deployment.deploy(deployment.lastSnapshot(), toFile);
        deployment.awaitCheckpoint();
    }

    @Test
    void aRefusalByTheRestoredEnumeratorFailsTheJob() throws Exception {
        run("");

        // A job that still ran would notice the new topic first, and fail before the upgrade.
        deployment.upgradeByLastState(options, events::recreateTopic);

        assertThat(deployment.awaitFailure()).contains("deleted and created again");
        assertThat(deployment.lastSnapshot()).contains("/chk-");
    }

    @Test
    void anUnreadableSavepointIsNamed() throws Exception {
        String missing = folder.resolve("missing").toUri().toString();

        deployment.deploy(missing, options);

        assertThat(deployment.awaitFailure()).contains("Cannot read the snapshot " + missing);
    }

    @Test
    void aNewLeaderAndALastStateUpgradeGoOnWithoutTheFirstSavepoint() throws Exception {
        run("");
        String savepoint = deployment.stopWithSavepoint();
        run(savepoint);
        FileUtils.deleteDirectory(new File(URI.create(savepoint)));

        deployment.failOver();
        sendAndAwaitRows();

        events.send();
        deployment.upgradeByLastState(options + TO_THE_END);
        deployment.awaitFinish();
        events.assertEachOnce(broker.values(output));
    }

    private void run(String snapshot) throws Exception {
        deployment.deploy(snapshot, options);
        sendAndAwaitRows();
    }

    private void sendAndAwaitRows() {
        events.send();
        deployment.awaitThat(() -> broker.values(output).size() >= events.settledRows());
    }

    private void assertRefusedAndResumed(String cause) throws Exception {
        assertThat(deployment.awaitFailure()).contains(cause);
        events.send();

        String checkpoint = deployment.lastSnapshot();
        assertThat(checkpoint).contains("/chk-");
        deployment.deploy(checkpoint, options + TO_THE_END);
        deployment.awaitFinish();
        events.assertEachOnce(broker.values(output));
    }
}
