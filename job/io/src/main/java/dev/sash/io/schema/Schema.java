package dev.sash.io.schema;

import dev.sash.core.record.Input;
import java.util.List;

/**
 * What a job reads from each record of one input, and how that is spelt. {@link Fields} holds the values.
 *
 * @param location the input as the user wrote it, for messages
 * @param meetsOtherInput whether its keys are compared with those of another input
 * @param keyParts the most fields that a key of the job has
 */
public record Schema(
        Input input,
        String location,
        Framing framing,
        FormatSpec format,
        FieldSpec fields,
        boolean needsAmounts,
        boolean processingTime,
        boolean meetsOtherInput,
        int keyParts) {
    /** The name of one of this input's options, such as {@code --events.time}, for messages. */
    public String option(String lastWord) {
        return "--" + input.label() + "." + lastWord;
    }

    /** The names of CSV columns where there is no header. */
    public List<String> columns() {
        String second = input == Input.EVENTS ? "amount" : input == Input.RULES ? "window" : "value";
        return format.columns().isEmpty() ? List.of("key", second, "time") : format.columns();
    }

    public Schema withTimeFormat(String other) {
        return new Schema(
                input,
                location,
                framing,
                format.withTimeFormat(other),
                fields,
                needsAmounts,
                processingTime,
                meetsOtherInput,
                keyParts);
    }

    /** Such as {@code --events kafka:payments}. */
    @Override
    public String toString() {
        return "--" + input.label() + " " + location;
    }
}
