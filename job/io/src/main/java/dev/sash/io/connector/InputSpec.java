package dev.sash.io.connector;

import dev.sash.core.record.Input;
import dev.sash.io.schema.FieldSpec;
import dev.sash.io.schema.FormatSpec;
import java.io.Serializable;

/**
 * One input of a job.
 *
 * @param idleAfter milliseconds of silence after which a partition stops holding back the others
 */
public record InputSpec(Input input, InputConnector connector, FormatSpec format, FieldSpec fields, long idleAfter)
        implements Serializable {
    public boolean isStream() {
        return connector.framing().isStream();
    }
}
