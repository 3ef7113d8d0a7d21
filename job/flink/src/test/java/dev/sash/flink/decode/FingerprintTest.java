package dev.sash.flink.decode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.io.connector.file.FileItems;
import dev.sash.io.decode.ReadingOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Snapshots hold fingerprints, so those that 0.1.0 gave may not change. */
class FingerprintTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -6900692719359266372 | --approach state
            7714079375565068763  | --events.format csv --events.columns a,b,c --events.delimiter ; --events.decimal , --events.charset latin1
            4070128480570037773  | --events.time-format epoch-s --zone Asia/Tokyo --events.key a,b --events.id i --events.time t --events.amount n
            -3192318456996844733 | --aggregates count --events.where fee>=1.50
            """)
    void ofAFile(long released, String options, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("e.csv"), "key,amount,time\n");
        Decoded input = Decoded.exactly("events", file, options.split(" "));
        try (FileItems items = new FileItems(input.schema(), () -> 0)) {
            assertThat(items.fingerprint()).isEqualTo(released);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -497347924  | --approach state
            -1009944819 | --rules.format csv --rules.columns a,b --rules.delimiter ; --rules.decimal , --rules.unit s --rules.time-format epoch-s --zone +02:00
            -100286683  | --rules.key a,b --rules.when if --rules.time t --rules.where op!=d
            -1583680948 | --rules.where fee<1.50
            """)
    void ofTheOptionsOfRules(int released, String options) {
        Decoded input = Decoded.exactly("rules", "r.csv", options.split(" "));
        assertThat(ReadingOptions.ofRules(input.schema()).hashCode()).isEqualTo(released);
    }
}
