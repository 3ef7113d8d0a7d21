package dev.sash.flink.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.core.spec.UsageException;
import dev.sash.core.text.TimeParser;
import dev.sash.flink.spec.JobSpec;
import dev.sash.io.connector.file.FileCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What someone who comes from a spreadsheet tries first. */
class SpreadsheetHabitsTest {
    @ParameterizedTest
    @CsvSource({"--events.time-format, DD/MM/YYYY HH:mm:ss, the year is yyyy", "--output, totals.xlsx, .csv"})
    void aSpreadsheetsSpellingIsRefusedByName(String option, String value, String advice) {
        assertThatThrownBy(() -> Options.parse("--pipeline=rolling", "--window=1h", "--events=e.csv", option, value))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll(option, advice);
    }

    @Test
    void bothFilesAreToldAFormatThatReadsThem(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "key,time\nk,08/03/2026 02:30:28\n");
        JobSpec job = Options.parse("--pipeline=window-join", "--window=1h", "--left=" + file, "--right=" + file);
        String format = "dd/MM/yyyy HH:mm[:ss]";

        assertThatThrownBy(() -> FileCheck.check(job.io()))
                .hasMessageContainingAll("--left.time-format", "--right.time-format", format);
        assertThat(new TimeParser(format, ZoneOffset.UTC, null).parse("08/03/2026 02:30:28"))
                .isEqualTo(Instant.parse("2026-03-08T02:30:28Z").toEpochMilli());
    }
}
