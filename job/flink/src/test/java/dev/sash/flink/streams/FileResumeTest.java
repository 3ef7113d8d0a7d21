package dev.sash.flink.streams;

import static dev.sash.flink.streams.Streams.awaitRead;
import static dev.sash.flink.streams.Streams.field;
import static dev.sash.flink.streams.Streams.onKafka;
import static dev.sash.flink.streams.Streams.refusal;
import static dev.sash.flink.testing.Jobs.parallel;
import static dev.sash.flink.testing.Jobs.restoring;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.flink.testing.Jobs;
import dev.sash.io.testing.Broker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file that holds ambiguous values resumes only under options that read them as the saved state did. */
class FileResumeTest {
    @TempDir
    Path folder;

    private final Broker broker = Broker.shared();
    private final String topic = broker.topic("stream", 1);

    private static String savepoint(String options, int records) {
        try (Jobs.Running job = onKafka(parallel(1), options)) {
            awaitRead(job, records);
            return job.stop();
        }
    }

    private static String refusalOf(String savepoint, String options) {
        try (Jobs.Running job = onKafka(restoring(savepoint, 1), options)) {
            return refusal(job);
        }
    }

    @Test
    void theRefusalNamesTheOptionsThatResumeRecords() throws IOException {
        Path left = Files.writeString(
                folder.resolve("l.csv"), "key,time\na,0\nNULL,1611936010\n7.0,1611936010\nb,1611936010\n");
        String job =
                "--pipeline window-join --window 1d --right.key-type text --left " + left + " --right kafka:" + topic;
        String asSaved = " --left.null none --left.key-type text --left.time-format auto-ms";
        String savepoint = savepoint(job + asSaved, 4);

        assertThat(refusalOf(savepoint, job)).contains("Give" + asSaved + " to resume");
        assertThat(refusalOf(savepoint, job + asSaved.replace("auto-ms", "epoch-ms")))
                .contains("Give --left.time-format auto-ms to resume");
        broker.send(topic, "{\"key\":\"NULL\",\"time\":1611936010}", "{\"key\":7.0,\"time\":1611936010}");
        try (Jobs.Running resumed = onKafka(restoring(savepoint, 1), job + asSaved + " --kafka.stop latest")) {
            resumed.awaitEnd();
            assertThat(field("key", resumed.rows())).containsExactlyInAnyOrder("NULL", "7.0");
        }
    }

    @Test
    void aRuleOfTheSavedStateIsNotDroppedForItsShortTime() throws IOException {
        Path rules = Files.writeString(folder.resolve("r.csv"), "key,window,time\na,1h,0\nb,1h,2021-01-01\n");
        String job = "--pipeline rolling --events kafka:" + topic + " --rules " + rules;
        String savepoint = savepoint(job + " --rules.time-format auto-ms", 2);

        assertThat(refusalOf(savepoint, job)).contains("Give --rules.time-format auto-ms to resume");
    }
}
