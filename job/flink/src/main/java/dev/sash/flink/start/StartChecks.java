package dev.sash.flink.start;

import dev.sash.flink.decode.FileCheck;
import dev.sash.flink.decode.RuleHistory;
import dev.sash.flink.kafka.KafkaCheck;
import dev.sash.flink.options.Options;
import dev.sash.flink.restore.RestoreGuard;
import dev.sash.flink.spec.JobSpec;
import org.apache.flink.configuration.ReadableConfig;

/** Everything that can be known to be wrong before a job runs. The quick checks come first. */
public final class StartChecks {
    private StartChecks() {}

    /** Returns the job with a history that covers its rules file. */
    public static JobSpec run(JobSpec asked, ReadableConfig configuration) {
        OutputCheck.check(asked);
        RestoreGuard.check(configuration, asked);
        FileCheck.check(asked);
        JobSpec spec = RuleHistory.covering(asked);
        Options.checkStateTtl(spec);
        KafkaCheck.check(spec);
        return spec;
    }
}
