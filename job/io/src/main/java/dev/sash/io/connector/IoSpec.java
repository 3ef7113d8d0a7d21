package dev.sash.io.connector;

import dev.sash.core.record.Input;
import dev.sash.core.record.Reject;
import dev.sash.core.row.Row;
import dev.sash.core.row.RowSchema;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.io.format.Encoder;
import dev.sash.io.schema.Field;
import dev.sash.io.schema.Fields;
import dev.sash.io.schema.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What reading and writing know of their job.
 *
 * @param namedRules whether a key may have several rules, told apart by name
 */
public record IoSpec(
        String name,
        QuerySpec query,
        ClockSpec clock,
        List<InputSpec> inputs,
        OutputConnector output,
        OutputConnector rejects,
        KafkaSpec kafka,
        int maxRejects,
        boolean namedRules)
        implements Serializable {
    public Optional<InputSpec> input(Input input) {
        return inputs.stream().filter(spec -> spec.input() == input).findFirst();
    }

    /** All but the rules. */
    public Stream<InputSpec> timedInputs() {
        return inputs.stream().filter(spec -> spec.input() != Input.RULES);
    }

    /** Whether the job runs until it is stopped or a peer hangs up, so that its output is of use before it ends. */
    public boolean isLive() {
        return timedInputs().anyMatch(spec -> !spec.connector().isBounded(this));
    }

    public Schema schemaOf(InputSpec spec) {
        return new Schema(
                spec.input(),
                spec.connector().toString(),
                spec.connector().framing(),
                spec.format(),
                spec.fields(),
                query instanceof WindowSpec windows && windows.needsAmounts(),
                clock.processingTime(),
                inputs.size() > 1,
                inputs.stream()
                        .mapToInt(each -> each.fields().key().size())
                        .max()
                        .orElse(1));
    }

    /** May read the headers of input files. */
    public Encoder<Row> rowEncoder() {
        RowSchema.Inputs facts = new RowSchema.Inputs(
                input(Input.RULES).isPresent(),
                input(Input.EVENTS)
                        .filter(events -> !events.fields().keep().isEmpty())
                        .isPresent(),
                inputs.stream().anyMatch(InputSpec::isStream),
                inputs.stream().anyMatch(spec -> spec.connector() instanceof PartitionedConnector),
                input -> keptFields(input(input).orElseThrow()));
        return output.format().encoder(RowSchema.of(query, facts));
    }

    public Encoder<Reject> rejectEncoder() {
        return rejects.format().encoder(RowSchema.REJECTS);
    }

    private List<String> keptFields(InputSpec spec) {
        Fields fields = new Fields(schemaOf(spec));
        return fields.keepsAll
                ? spec.connector().columns(fields.schema)
                : fields.kept.stream().map(Field::name).toList();
    }
}
