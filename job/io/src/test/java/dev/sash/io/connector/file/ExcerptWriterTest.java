package dev.sash.io.connector.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExcerptWriterTest {
    private final ByteArrayOutputStream terminal = new ByteArrayOutputStream();

    @TempDir
    Path folder;

    private static String lines(int from, int to) {
        return IntStream.range(from, to).mapToObj(i -> "reject " + i + "\n").collect(joining());
    }

    private Path write(String... batches) throws IOException {
        Path file = folder.resolve("rejects.jsonl");
        try (var writer =
                new ExcerptWriter(new ExcerptConnector(file.toString()), new PrintStream(terminal, true, UTF_8))) {
            for (String batch : batches) {
                writer.append(batch.getBytes(UTF_8));
            }
        }
        return file;
    }

    @Test
    void aFewAreAllShownAndMakeNoFile() throws IOException {
        write(lines(0, 4), lines(4, 10));

        assertThat(terminal.toString(UTF_8)).isEqualTo(lines(0, 10));
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void manyAreAllInAFileThatOnlyItsOwnerCanRead() throws IOException {
        Path file = write(lines(0, 4), lines(4, 15), lines(15, 30));

        assertThat(terminal.toString(UTF_8))
                .startsWith(lines(0, 10))
                .contains("All are in " + file)
                .hasLineCount(11);
        assertThat(Files.readString(file)).isEqualTo(lines(0, 30));
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
}
