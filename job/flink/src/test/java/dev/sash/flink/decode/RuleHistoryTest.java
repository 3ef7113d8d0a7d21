package dev.sash.flink.decode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.spec.WindowSpec;
import dev.sash.core.text.Durations;
import dev.sash.flink.options.Options;
import dev.sash.flink.spec.JobSpec;
import dev.sash.io.connector.file.RuleHistory;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleHistoryTest extends FilesTestBase {
    @ParameterizedTest
    @CsvSource({"rolling, 3d", "rolling --window 5d, 5d", "rolling --max-window 2h, 2h", "sliding --slide 10ms, 1h"})
    void aDefaultHistoryCoversTheLongestRuleThatCanBeServed(String pipeline, String history) throws IOException {
        Path rules = file("r.csv", "key,window\na,1h\nb,3d\nc,bad\nd,1s\n");
        JobSpec job = Options.parse(("--events unread.csv --rules " + rules + " --pipeline " + pipeline).split(" "));

        assertThat(((WindowSpec) RuleHistory.covering(job.io())).maxWindow()).isEqualTo(Durations.parse(history));
    }
}
