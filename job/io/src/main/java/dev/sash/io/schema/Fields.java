package dev.sash.io.schema;

import dev.sash.core.record.Input;
import dev.sash.core.spec.WindowSpec;
import dev.sash.io.schema.FieldSpec.Role;
import dev.sash.io.connector.InputSpec;
import dev.sash.flink.spec.JobSpec;
import dev.sash.flink.spec.Location;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields that a job reads from one input, by purpose. Those it has no use for are null. */
final class Fields {

    final List<KeyPart> key;
    final @Nullable Field time;
    final @Nullable Field amount;
    final @Nullable Field id;
    final @Nullable Field window;
    final @Nullable Field name;
    final @Nullable Field when;
    /** One for each term of the condition. */
    final List<Field> where;

    final List<Field> kept;
    final boolean keepsAll;

    /** Whether the keys are compared with those of another input. */
    final boolean meetsOtherInput;

    /** Those that the records so far have had in these fields. */
    final Set<Ambiguity> ambiguities = EnumSet.noneOf(Ambiguity.class);

    private final InputSpec spec;
    private final List<Field> inValue = new ArrayList<>();
    private final List<Field> inKafkaKey = new ArrayList<>();
    private final List<Field> kafkaTimestamps = new ArrayList<>();

    Fields(JobSpec job, InputSpec spec) {
        this.spec = spec;
        FieldSpec named = spec.fields();
        boolean events = spec.input() == Input.EVENTS;
        boolean rules = spec.input() == Input.RULES;
        meetsOtherInput = job.inputs().size() > 1;
        key = named.key().stream()
                .map(part -> new KeyPart(declare(part, "key", true), spec, meetsOtherInput, ambiguities))
                .toList();
        amount = events && needsAmounts(job) ? declare(Role.AMOUNT, true) : null;
        window = rules ? declare(Role.WINDOW, true) : null;
        time = rules || !job.clock().processingTime() ? declare(Role.TIME, !rules) : null;
        id = events && named.named().containsKey(Role.ID) ? declare(Role.ID, true) : null;
        name = rules ? declare(Role.NAME, false) : null;
        when = rules ? declare(Role.WHEN, false) : null;
        where = named.where().terms().stream()
                .map(term -> declare(term.field(), "where", true))
                .toList();
        keepsAll = named.keep().equals(FieldSpec.ALL) || (named.keep().isEmpty() && !events && !rules);
        kept = keepsAll
                ? List.of()
                : named.keep().stream()
                        .distinct()
                        .map(each -> declare(each, "keep", true))
                        .toList();
    }

    static boolean needsAmounts(JobSpec job) {
        return job.query() instanceof WindowSpec window && window.needsAmounts();
    }

    /** Those that the record's own text holds. */
    List<Field> inValue() {
        return inValue;
    }

    /** Those that stand for a Kafka record's key or a part of it. Elsewhere these names are like any other. */
    List<Field> inKafkaKey() {
        return inKafkaKey;
    }

    List<Field> kafkaTimestamps() {
        return kafkaTimestamps;
    }

    /** Those that the user has named, and that a good record may lack all the same. */
    List<Field> namedButOptional() {
        Field ruleTime = spec.input() == Input.RULES ? time : null;
        List<Field> optional = new ArrayList<>(where);
        optional.addAll(kept);
        for (Field field : Arrays.<@Nullable Field>asList(id, ruleTime, name, when)) {
            if (field != null && field.isRequired()) {
                optional.add(field);
            }
        }
        return optional;
    }

    private Field declare(Role role, boolean required) {
        return declare(
                spec.fields().field(role),
                role.label(),
                required || spec.fields().named().containsKey(role));
    }

    private Field declare(String fieldName, String lastWord, boolean required) {
        Field field = new Field(fieldName, spec.option(lastWord), required);
        boolean onKafka = spec.location() instanceof Location.Kafka;
        if (onKafka && FieldSpec.isOfKafkaKey(fieldName)) {
            inKafkaKey.add(field);
        } else if (onKafka && fieldName.equals(FieldSpec.KAFKA_TIMESTAMP)) {
            kafkaTimestamps.add(field);
        } else {
            inValue.add(field);
        }
        return field;
    }
}
