package dev.sash.flink.start;

import dev.sash.flink.spec.JobSpec;
import dev.sash.io.connector.EmptyStart;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.kafka.common.KafkaException;

/** Keeps a cluster from starting a job with no state over rows that the job has committed. */
public final class EmptyStartCheck {
    private static final Duration TIME_TO_DEPLOY = Duration.ofHours(1);

    private EmptyStartCheck() {}

    /** It only reads. It throws no refusal, since high availability may yet find a checkpoint for the job. */
    public static EmptyStart decide(JobSpec spec, ReadableConfig configuration) {
        boolean restores = configuration
                .getOptional(StateRecoveryOptions.SAVEPOINT_PATH)
                .filter(path -> !path.isBlank())
                .isPresent();
        if (restores || System.currentTimeMillis() <= spec.state().startEmptyUntil()) {
            return EmptyStart.ALLOWED;
        }
        try {
            return spec.output().hasRowsOf(spec.io())
                    ? refusal(spec, spec.output() + " already has its rows, which it would write again")
                    : EmptyStart.ALLOWED;
        } catch (KafkaException | IOException e) {
            return refusal(spec, "cannot tell whether " + spec.output() + " already has its rows: " + e);
        }
    }

    private static EmptyStart refusal(JobSpec spec, String finding) {
        Instant until = Instant.now().plus(TIME_TO_DEPLOY).truncatedTo(ChronoUnit.MINUTES);
        return new EmptyStart("The job " + spec.name() + " has no state to restore, and " + finding
                + ". Nothing has been written.\nRestore its newest checkpoint or savepoint."
                + " To start with no state all the same, give --start-empty-until " + until);
    }
}
