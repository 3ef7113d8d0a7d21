package dev.sash.io.connector;
import dev.sash.flink.spec.Location;
import dev.sash.io.schema.FormatSpec;
import dev.sash.io.schema.FieldSpec;

import dev.sash.core.record.Input;
import java.io.Serializable;

/**
 * One input of a job.
 *
 * @param idleAfter milliseconds of silence after which a partition stops holding back the others
 */
public record InputSpec(Input input, Location location, FormatSpec format, FieldSpec fields, long idleAfter)
        implements Serializable {

    /** The name of one of this input's options, such as {@code --events.time}, for messages. */
    public String option(String lastWord) {
        return "--" + input.label() + "." + lastWord;
    }
}
