package dev.sash.flink.decode;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.core.spec.UsageException;
import dev.sash.flink.spec.JobSpec;
import dev.sash.io.connector.file.FileCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileCheckTest extends FilesTestBase {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            e.csv  | `Report~key,price,time~a,1,1`     | no column 'amount' (--events.amount).~Its columns are: key, price, time.
            e.csv  | `a,1,1~b,2,2`                     | --events.columns
            e.csv  | `key amount time~a 1 1`           | --events.delimiter
            e.csv  | `key,amount,amount,time~a,1,2,1`  | 2 columns that could be 'amount'
            e.csv  | `key,amount,time~a,1,03/04/2021`  | line 2: time '03/04/2021' does not begin with a four-digit year: give --events.time-format
            e.csv  | `key,amount,time~`                | has no records
            e.csv  | ``                                | has no records
            e.log  | `{"key":"a"}`                     | --events.format json
            e.json | `{"key":"a","Amount":1,"time":1}` | no field 'amount' (--events.amount)
            e.json | `{~"key":"a"~}`                   | on one line
            e.xlsx | `PK`                              | is not CSV or JSON
            """)
    void saysWhyAFileIsUnreadable(String name, String text, String cause) throws IOException {
        assertRefused(Decoded.input("events", file(name, text.replace('~', '\n'))), cause.replace('~', '\n'));
    }

    @Test
    void refusesWhatIsMissingOrInAnotherCharset() throws IOException {
        assertRefused(Decoded.input("events", folder.resolve("none.csv")), "no such file");
        assertRefused(Decoded.input("events", folder), "a folder with no files");
        Path wide = Files.writeString(folder.resolve("e.csv"), "key,amount,time\na,1,1\n", UTF_16);
        assertRefused(Decoded.input("events", wide), "--events.charset");
        Path lines = file("l.json", "{\"id\":1,\"time\":1}\n");
        assertRefused(Decoded.input("left", lines), "has the field 'key' (--left.key)");
    }

    @Test
    void aSkippedRecordIsNeitherGoodNorBad() throws IOException {
        String skipped = "type,key,amount,time\nbeat,a,1,1\n";
        Path bad = file("bad.csv", skipped + "pay,a,1,03/04/2021\n");
        assertRefused(Decoded.input("events", bad, "--events.where", "type = pay"), "has no good record");

        for (String rest : List.of("", "pay,a,1,03/04/2021\npay,a,1,2\n")) {
            JobSpec job = Decoded.input("events", file("e.csv", skipped + rest), "--events.where", "type = pay")
                    .job();
            assertThatCode(() -> FileCheck.check(job.io())).doesNotThrowAnyException();
        }
    }

    private static void assertRefused(Decoded input, String cause) {
        assertThatThrownBy(() -> FileCheck.check(input.job().io()))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(cause)
                .satisfies(fault -> assertThat(fault.getMessage().lines()).hasSizeLessThanOrEqualTo(2));
    }
}
