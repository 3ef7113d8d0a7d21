package dev.sash.flink.start;

import dev.sash.flink.options.Options;
import dev.sash.flink.restore.RestoreGuard;
import dev.sash.flink.spec.JobSpec;
import dev.sash.io.connector.file.FileCheck;
import dev.sash.io.connector.file.OutputCheck;
import dev.sash.io.connector.file.RuleHistory;
import dev.sash.io.connector.kafka.KafkaCheck;
import java.time.Duration;
import org.apache.flink.configuration.ReadableConfig;

/** Everything that can be known to be wrong before a job runs. The quick checks come first. */
public final class StartChecks {
    private StartChecks() {}

    /**
     * Returns the job with a history that covers its rules file.
     *
     * @param kafkaWait how long to wait for brokers or topics that are absent
     */
    public static JobSpec run(JobSpec asked, ReadableConfig configuration, Duration kafkaWait) {
        OutputCheck.check(asked.io());
        RestoreGuard.check(configuration, asked);
        FileCheck.check(asked.io());
        JobSpec spec = asked.withQuery(RuleHistory.covering(asked.io()));
        Options.checkStateTtl(spec);
        KafkaCheck.check(spec.io(), kafkaWait);
        return spec;
    }
}
