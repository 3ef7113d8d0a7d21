package dev.sash.io.schema;

import dev.sash.core.record.Input;
import dev.sash.io.schema.FieldSpec.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields that a job reads from one input, by purpose. Those it has no use for are null. */
public final class Fields {
    public final Schema schema;
    public final List<KeyPart> key;
    public final @Nullable Field time;
    public final @Nullable Field amount;
    public final @Nullable Field id;
    public final @Nullable Field window;
    public final @Nullable Field name;
    public final @Nullable Field when;
    /** One for each term of the condition. */
    public final List<Field> where;

    public final List<Field> kept;
    public final boolean keepsAll;

    /** Those that the records so far have had in these fields. */
    public final Set<Ambiguity> ambiguities = EnumSet.noneOf(Ambiguity.class);

    private final List<Field> inValue = new ArrayList<>();
    private final List<Field> inKafkaKey = new ArrayList<>();
    private final List<Field> kafkaTimestamps = new ArrayList<>();

    public Fields(Schema schema) {
        this.schema = schema;
        FieldSpec named = schema.fields();
        boolean events = schema.input() == Input.EVENTS;
        boolean rules = schema.input() == Input.RULES;

        key = named.key().stream()
                .map(part -> new KeyPart(declare(part, "key", true), schema, ambiguities))
                .toList();
        amount = events && schema.needsAmounts() ? declare(Role.AMOUNT, true) : null;
        window = rules ? declare(Role.WINDOW, true) : null;
        time = rules || !schema.processingTime() ? declare(Role.TIME, !rules) : null;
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

    /** Those that the record's own text holds. */
    public List<Field> inValue() {
        return inValue;
    }

    /** Those that stand for a Kafka record's key or a part of it. Elsewhere these names are like any other. */
    public List<Field> inKafkaKey() {
        return inKafkaKey;
    }

    public List<Field> kafkaTimestamps() {
        return kafkaTimestamps;
    }

    /** Those that the user has named, and that a good record may lack all the same. */
    public List<Field> namedButOptional() {
        Field ruleTime = schema.input() == Input.RULES ? time : null;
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
                schema.fields().field(role),
                role.label(),
                required || schema.fields().named().containsKey(role));
    }

    private Field declare(String fieldName, String lastWord, boolean required) {
        Field field = new Field(fieldName, schema.option(lastWord), required);
        boolean onKafka = schema.framing() == Framing.MESSAGES;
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
