package dev.sash.io.source;

import dev.sash.api.operator.ComputeProgress;
import dev.sash.core.spec.UsageException;
import dev.sash.io.connector.IoSpec;
import java.io.Serializable;
import java.util.Map;

/**
 * What the source knows of its job.
 *
 * @param awaitsOperator whether the operator behind it reports {@link ComputeProgress}, as Sash's own does
 * @param fixedOptions see {@link StoredFixedOptions}
 */
public record SourceSpec(IoSpec io, boolean awaitsOperator, Map<String, String> fixedOptions, RestoreCheck restoreCheck)
        implements Serializable {
    /** Throws a {@link UsageException} if state that was stored under the first options cannot be used under the second. */
    public interface RestoreCheck extends Serializable {
        void require(Map<String, String> stored, Map<String, String> current);
    }
}
