package dev.sash.io.decode;

import static java.util.Objects.requireNonNull;

import dev.sash.core.record.Keys;
import dev.sash.core.record.Keys.Named;
import dev.sash.core.record.Rule;
import dev.sash.core.text.Accents;
import dev.sash.io.schema.BadRecord;
import dev.sash.io.schema.Field;
import dev.sash.io.schema.Field.Kind;
import dev.sash.io.schema.FieldSpec;
import dev.sash.io.schema.Fields;
import dev.sash.io.schema.Schema;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which rule each Kafka key stands for, so that a tombstone ends the right one. */
final class RuleKeys {
    private final Fields fields;
    private final MessageKey kafkaKey;
    private final boolean keyedByKafkaKey;
    private final boolean keyedByItsFields;
    private final int keyParts;

    /** The rules whose Kafka keys do not spell their key and name, as a database's do not. */
    private final Map<ByteBuffer, Named> otherwiseKeyed = new HashMap<>();

    RuleKeys(Fields fields, MessageKey kafkaKey) {
        Schema rules = fields.schema;
        this.fields = fields;
        this.kafkaKey = kafkaKey;
        keyedByKafkaKey = rules.fields().key().equals(List.of(FieldSpec.KAFKA_KEY));
        keyedByItsFields = rules.fields().key().stream().allMatch(FieldSpec::isWithinKafkaKey);
        keyParts = rules.keyParts();
    }

    /** Notes a rule's Kafka key. Where that is the rule's key and also holds its name, the name is taken off. */
    Rule remember(Rule rule, byte[] key) {
        Named spelt = speltIfReadable(key);
        Named named = new Named(rule.key(), rule.name());
        if (keyedByKafkaKey
                && !rule.name().isEmpty()
                && spelt != null
                && spelt.name().equals(rule.name())) {
            named = spelt;
        }
        if (named.equals(spelt)) {
            otherwiseKeyed.remove(ByteBuffer.wrap(key));
        } else {
            otherwiseKeyed.put(ByteBuffer.wrap(key), named);
        }
        return new Rule(named.key(), rule.name(), rule.time(), rule.window(), rule.when(), rule.origin());
    }

    /** The rule last read under a Kafka key, else the one that it spells. A key that is known need not be readable. */
    Named ruleOf(byte[] key) {
        Named remembered = otherwiseKeyed.get(ByteBuffer.wrap(key));
        return remembered != null ? remembered : spelt(key);
    }

    private @Nullable Named speltIfReadable(byte[] key) {
        try {
            return spelt(key);
        } catch (BadRecord e) {
            return null;
        }
    }

    private Named spelt(byte[] key) {
        Field whole = kafkaKey.decode(key);
        if (whole.kind() == Kind.TREE && keyedByItsFields) {
            String[] parts = fields.key.stream()
                    .map(part -> Accents.composed(part.field.text()))
                    .toArray(String[]::new);
            Field name = requireNonNull(fields.name);
            return new Named(
                    parts.length == 1 ? parts[0] : Keys.compound(parts),
                    FieldSpec.isWithinKafkaKey(name.name()) ? name.text() : Rule.UNNAMED);
        }
        Named named = Named.split(Accents.composed(whole.text()), keyParts);
        return keyParts == 1 && !keyedByKafkaKey ? new Named(Keys.unescapeSingle(named.key()), named.name()) : named;
    }
}
