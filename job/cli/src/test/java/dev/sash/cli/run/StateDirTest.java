package dev.sash.cli.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.core.spec.UsageException;
import dev.sash.io.connector.OutputConnector;
import dev.sash.io.connector.kafka.KafkaConnector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateDirTest {
    @TempDir
    Path folder;

    private void leave(String... files) throws IOException {
        new StateDir(folder).close();
        for (String file : files) {
            Files.createDirectories(folder.resolve(file).getParent());
            Files.createFile(folder.resolve(file));
        }
    }

    @Test
    void itResumesFromTheNewestWholeSnapshotAndRemovesOtherRuns() throws IOException {
        leave(
                "run-9/savepoint-a/_metadata",
                "run-10/chk-9/_metadata",
                "run-10/chk-10/_metadata",
                "run-10/chk-11/unfinished",
                "run-11/chk-12/unfinished");

        try (StateDir state = new StateDir(folder)) {
            assertThat(state.settings().get(StateRecoveryOptions.SAVEPOINT_PATH))
                    .endsWith("run-10/chk-10");
        }
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("sash.lock", "run-10");
    }

    @Test
    void aFinishedRunIsNotResumedNorRepeatedIntoItsTopic() throws IOException {
        leave("run-1/chk-1/_metadata");
        OutputConnector topic = new KafkaConnector("totals");
        try (StateDir state = new StateDir(folder)) {
            state.finishMark(topic).onFinished(new JobID());
        }

        try (StateDir state = new StateDir(folder)) {
            assertThat(state.resumes()).isFalse();
            assertThatThrownBy(() -> state.refuseToRepeat(topic))
                    .isInstanceOf(UsageException.class)
                    .hasMessageContaining("has reached the end of its input");
            state.refuseToRepeat(new KafkaConnector("other"));
        }
    }

    @Test
    void aFolderOfOtherFilesIsLeftAlone() throws IOException {
        Files.createDirectory(folder.resolve("run-1"));

        assertThatThrownBy(() -> new StateDir(folder)).hasMessageContaining("holds other files");
        assertThat(folder.toFile().list()).containsExactly("run-1");
    }
}
