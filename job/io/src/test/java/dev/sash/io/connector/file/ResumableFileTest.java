package dev.sash.io.connector.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.core.bytes.FormatVersion;
import dev.sash.core.spec.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResumableFileTest {
    @TempDir
    Path folder;

    private Path target;

    @BeforeEach
    void nameTarget() {
        target = folder.resolve("out.csv");
    }

    private ResumableFile open(String header, boolean live, FileMark mark) throws IOException {
        return new ResumableFile(OutputFile.at(new FileConnector(target.toString())), bytes(header), live, mark);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    /** Writes a line, takes a checkpoint and writes another. */
    private FileMark interruptedRun(boolean live, boolean completes) throws IOException {
        try (ResumableFile file = open("h\n", live, null)) {
            file.append(bytes("1\n"));
            FileMark mark = file.mark().orElseThrow();
            file.append(bytes("2\n"));
            if (completes) {
                file.complete();
            }
            FileMark.MarkCodec codec = new FileMark.MarkCodec();
            return codec.fromBytes(FormatVersion.CURRENT, codec.toBytes(mark));
        }
    }

    @Test
    void aFailedRunLeavesTheOldFileAndNothingElse() throws IOException {
        Files.writeString(target, "old\n");
        try (ResumableFile file = open("h\n", false, null)) {
            file.append(bytes("1\n"));
        }

        assertThat(target).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("out.csv");
    }

    @Test
    void replacingAFileKeepsItsLinksAndPermissions() throws IOException {
        Path real = Files.writeString(folder.resolve("real.csv"), "old\n");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-------"));
        Files.createSymbolicLink(target, real);

        interruptedRun(false, true);

        assertThat(target).isSymbolicLink();
        assertThat(real).hasContent("h\n1\n2");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-------");
    }

    @Test
    void aLiveRunWritesANewFileInPlaceAndSparesAnOldOne() throws IOException {
        interruptedRun(true, false);
        assertThat(target).hasContent("h\n1\n2");

        Files.writeString(target, "old\n");
        interruptedRun(true, false);
        assertThat(target).hasContent("old");
        assertThat(folder.resolve("out.csv.partial")).hasContent("h\n1\n2");
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void aRestoreTakesBackWhatFollowedTheCheckpoint(boolean live, boolean completed) throws IOException {
        FileMark mark = interruptedRun(live, completed);
        try (ResumableFile file = open("h\n", live, mark)) {
            mark = file.mark().orElseThrow(); // A second crash, before anything is written.
        }
        try (ResumableFile file = open("h\n", live, mark)) {
            file.append(bytes("2\n3\n"));
            file.complete();
        }

        assertThat(target).hasContent("h\n1\n2\n3");
        assertThat(folder.toFile().list()).containsExactly("out.csv");
    }

    @Test
    void aRestoreLeavesAloneAFileThatItDidNotWrite() throws IOException {
        FileMark mark = interruptedRun(true, false);
        assertThatThrownBy(() -> open("other\n", true, mark))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("other columns");

        Files.writeString(target, "something else\n");
        assertThatThrownBy(() -> open("h\n", true, mark))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("has been changed or removed");
        assertThat(target).hasContent("something else");
    }
}
