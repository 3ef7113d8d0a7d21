package dev.sash.cli.check;

import static dev.sash.cli.check.Checks.DEPLOY;
import static dev.sash.cli.check.Checks.ROLLING;
import static dev.sash.cli.check.Checks.check;
import static dev.sash.cli.check.Checks.edited;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.cli.check.Checks.Result;
import dev.sash.core.spec.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckCommandTest {
    @TempDir
    Path folder;

    @Test
    void theShippedManifestsPass() {
        Result result = check(DEPLOY.resolve("jobs"), DEPLOY.resolve("upgrade"));

        assertThat(result.text().lines()).hasSize(6).allMatch(line -> line.endsWith(": ok"));
        assertThat(result.status()).isZero();
    }

    /** In the second column, {@code ~} starts a new line. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            upgradeMode: savepoint     | upgradeMode: stateless              | every upgrade drops the state
            upgradeMode: savepoint     | ``                                  | stateless by default
            upgradeMode: savepoint     | upgradeMode: savepiont              | must be one of savepoint, last-state, stateless
            state: running             | allowNonRestoredState: true         | drop state in silence
            state: running             | stat: running                       | spec.job.stat is not a field of a FlinkDeployment. Did you mean state?
            `  taskManager:`           | `  taskManager:~    resources: {}`  | spec.taskManager.resources is not a field of a FlinkDeployment. Did you mean resource?
            state: running             | savepointRedeployNonce: 1           | needs spec.job.initialSavepointPath
            state: running             | initialSavepointPath: file:///s/savepoint-000000-000000000000 | is a placeholder
            state: running             | initialSavepointPath: s3://b/savepoint-...                    | is a placeholder
            state: running             | initialSavepointPath: KUBERNETES_OPERATOR_LAST_STATE          | is a placeholder
            runAsUser:                 | runAsUsr:                           | spec.podTemplate.spec.securityContext.runAsUsr is not a field
            parallelism: 1             | parallelism: "1"                    | spec.job.parallelism must be a whole number
            parallelism: 1             | parallelism: 121                    | above pipeline.max-parallelism
            parallelism: 1             | parallelism: 0                      | must be at least 1
            - --state-ttl=30d          | - --max-rejects~      - 10          | spec.job.args[7] must be text: put it in quotes
            --state-ttl=30d            | --state-tll=30d                     | Did you mean --state-ttl?
            --state-ttl=30d            | --state-ttl=1min                    | too short
            --events=kafka:payments    | --events=socket://feed:9000         | cannot be read again
            --name=rolling             | --rejects=/tmp/bad.json             | --rejects is on a pod's own disk
            v2_2                       | v1_20                               | must be v2_2
            kind: FlinkDeployment      | kind: FlinkBlueGreenDeployment      | kind must be FlinkDeployment
            serviceAccount: sash       | ``                                  | spec.serviceAccount is missing
            `, memory: 2048m`          | ``                                  | spec.taskManager.resource.memory is missing
            `  name: rolling`          | `  name: Rolling`                   | metadata.name must be
            execution.checkpointing.interval: 10s | ``                       | execution.checkpointing.interval is not set
            interval: 10s              | interval: 0s                        | execution.checkpointing.interval is not set
            interval: 10s              | interval: 10min                     | half of Kafka's transaction.timeout.ms
            web.submit.enable: "false" | execution.runtime-mode: BATCH       | must be STREAMING
            file:///state/rolling/check | file:///tmp/check                  | execution.checkpointing.dir is on a pod's own disk
            file:///state/rolling/save | /state-2/save                       | savepoint-dir is on a pod's own disk
            high-availability.type: kubernetes | ``                          | would not find the latest checkpoint
            savepoint-on-deletion      | drain-on-savepoint-deletion         | closes unfinished windows
            state.backend.type         | state.backend.typ                   | Did you mean state.backend.type?
            incremental: "true"        | incremental: often                  | cannot be 'often'
            incremental: "true"        | mode: AT_LEAST_ONCE                 | would count records twice
            incremental: "true"        | unaligned.enabled: true             | unaligned.enabled cannot be true
            web.submit.enable: "false" | state.backend: rocksdb              | state.backend and state.backend.type cannot both be set
            web.submit.enable: "false" | s3.secret-key: abc                  | s3.secret-key holds a credential
            """)
    void findsEachFaultAlone(String good, String bad, String message) throws IOException {
        Result result = check(edited(folder, good, bad.replace('~', '\n')));

        assertThat(result.problems()).singleElement().asString().contains(message);
        assertThat(result.status()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            file:///state/                | s3://bucket/
            upgradeMode: savepoint        | upgradeMode: last-state
            state: running                | autoscalerResetNonce: 3
            --name=rolling                | --events.where=token = abc
            --name=rolling                | --kafka.start~      - 2021-01-29
            web.submit.enable: "false"    | kubernetes.secrets: kafka:/etc/kafka
            execution.checkpointing.dir   | state.checkpoints.dir
            execution.checkpointing.interval: 10s | execution: {checkpointing: {interval: 10s}}
            """)
    void acceptsOtherSafeSpellings(String shipped, String other) throws IOException {
        assertThat(check(edited(folder, shipped, other.replace('~', '\n'))).problems())
                .isEmpty();
    }

    @Test
    void aLongIntervalIsRefusedForRejectsAloneAndOnlyNotedIfTheTimeoutMayBeRaised() throws IOException {
        String rule = "at most 450000 ms";
        Path rejectsOnly = edited(folder, "interval: 10s", "interval: 451s", "--output=kafka:", "--rejects=kafka:");
        assertThat(check(rejectsOnly).problems()).singleElement().asString().contains(rule);

        Result configured =
                check(edited(folder, "interval: 10s", "interval: 451s", "--name=rolling", "--kafka.config=/state/k"));
        assertThat(configured.text()).contains(": ok", rule, "--kafka.config raises");
        assertThat(check(edited(folder, "interval: 10s", "interval: 450s")).text())
                .doesNotContain(rule);
    }

    @Test
    void listsEveryProblemAtOnce() throws IOException {
        Result result = check(
                edited(folder, "upgradeMode", "upgrademode", "--approach=state", "--approach=fast", "v2_2", "v2_0"));

        assertThat(result.problems()).hasSize(4);
        assertThat(result.text()).contains("4 problems", "Did you mean upgradeMode?", "stateless", "fast", "v2_2");
    }

    @Test
    void judgesAVolumeByWhatItOutlives() throws IOException {
        String claim = "persistentVolumeClaim: {claimName: sash-state}";

        assertThat(check(edited(folder, claim, "emptyDir: {}")).problems()).hasSize(3);
        Result onNode = check(edited(folder, claim, "hostPath: {path: /data}"));
        assertThat(onNode.status()).isZero();
        assertThat(onNode.text()).contains("safe only in a cluster of one node");
    }

    @Test
    void aVolumeMustLastInTheTaskManagersToo() throws IOException {
        String own = "  taskManager:\n    podTemplate: {spec: {volumes: [{name: state, emptyDir: {}}]}}\n";

        assertThat(check(edited(folder, "  taskManager:\n", own)).problems()).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({
        "--kafka.sasl.password=hunter2",
        "--kafka.password~      - hunter2",
        "ssl.key.password=hunter2",
        "--kafka.config=SomeModule required password=hunter2;",
        "--rejects=https://me:hunter2@host/bad"
    })
    void findsAPasswordAndDoesNotRepeatIt(String argument) throws IOException {
        Result result = check(edited(folder, "--name=rolling", argument.replace('~', '\n')));

        assertThat(result.text())
                .contains("spec.job.args[7] holds a credential")
                .doesNotContain("hunter2");
    }

    @Test
    void findsTwoJobsOfOneName() throws IOException {
        Result result = check(ROLLING, edited(folder, "  name: rolling", "  name: copy"));

        assertThat(result.problems())
                .hasSize(2)
                .allMatch(problem -> problem.contains("--name rolling is also that of"));
    }

    @Test
    void theShippedUpgradeKeepsTheState() {
        Result result = check(DEPLOY.resolve("upgrade/upgrade.yaml"), "--from", ROLLING);

        assertThat(result.text()).contains("the state survives");
        assertThat(result.status()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            --approach=state       | --events.key=card      | --events.key cannot change
            parallelism: "120"     | parallelism: "240"     | it was 120 and is now 240
            upgradeMode: savepoint | upgradeMode: stateless | the state is dropped
            `  name: rolling`      | `  name: totals`       | a new job with no state
            """)
    void saysWhyTheStateDoesNotSurvive(String old, String changed, String message) throws IOException {
        Result result = check(edited(folder, old, changed), "--from", ROLLING);

        assertThat(result.text()).contains(message).doesNotContain("survives");
        assertThat(result.status()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"null, 1, from unset to 1", "2, 1, from 2 to 1", "1, 1, ", "1, null, "})
    void saysWhenANonceSendsTheJobBack(String before, String after, String change) throws IOException {
        String fields = "initialSavepointPath: s3://b/s\n    savepointRedeployNonce: ";
        Path old = edited(folder, "state: running", fields + before);

        Result result = check(edited(folder, "state: running", fields + after), "--from", old);

        assertThat(result.text()).contains("goes back to s3://b/s each time that it is created");
        if (change == null) {
            assertThat(result.text()).contains(": ok", "the state survives");
        } else {
            assertThat(result.problems())
                    .singleElement()
                    .asString()
                    .contains(change, "drops the current state and restores s3://b/s");
            assertThat(result.text()).doesNotContain("survives");
        }
    }

    @Test
    void aMoveOfTheCheckpointsIsNoted() throws IOException {
        Path moved = edited(folder, "/checkpoints", "/elsewhere");

        assertThat(check(moved, "--from", ROLLING).text()).contains("the checkpoints move to another folder");
    }

    @Test
    void aRenamedJobMayStartFromTheOldSavepoint() throws IOException {
        Path renamed =
                edited(folder, "  name: rolling", "  name: totals", "state: running", "initialSavepointPath: s3://b/s");

        assertThat(check(renamed, "--from", ROLLING).text()).contains(": ok", "the state survives");
    }

    @Test
    void filesWithNoJobDoNotPass() {
        assertThatThrownBy(() -> check(DEPLOY.resolve("kafka")))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("no FlinkDeployment");
    }

    @Test
    void aStockApproachNeedsToBeToldToShortenItsHistory() throws IOException {
        Path week = underSql("--max-window=7d");

        Result unsaid = check(underSql("--window=1h"), "--from", week);

        assertThat(unsaid.text()).contains("Give --max-window 7d").doesNotContain("survives");
        assertThat(unsaid.status()).isEqualTo(2);
        assertThat(check(underSql("--max-window=1d"), "--from", week).text()).contains("the state survives");
    }

    private Path underSql(String option) throws IOException {
        return edited(folder, "- --approach=state", "- --approach=sql", "--state-ttl=30d", option);
    }
}
