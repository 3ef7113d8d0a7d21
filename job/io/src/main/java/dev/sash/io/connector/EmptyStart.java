package dev.sash.io.connector;

import dev.sash.core.spec.UsageException;
import java.io.Serializable;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.jspecify.annotations.Nullable;

/**
 * Whether the job may start with no state. This is decided once, before the job is submitted, so that its own rows never
 * count against it. Only its tasks know whether they restore, so the decision travels in the job's configuration.
 *
 * @param refusal why it may not; null if it may
 */
public record EmptyStart(@Nullable String refusal) implements Serializable {
    public static final EmptyStart ALLOWED = new EmptyStart(null);

    private static final ConfigOption<String> REFUSAL =
            ConfigOptions.key("sash.internal.empty-start-refusal").stringType().noDefaultValue();

    public static EmptyStart of(ReadableConfig job) {
        return new EmptyStart(job.get(REFUSAL));
    }

    public Configuration toConfiguration() {
        return refusal == null ? new Configuration() : new Configuration().set(REFUSAL, refusal);
    }

    /** Every writer that has no state to restore calls this before it touches its output. */
    public void requireAllowed() {
        if (refusal != null) {
            throw new SuppressRestartsException(new UsageException(refusal));
        }
    }
}
