package dev.sash.flink.decode;

import dev.sash.core.item.Rule;
import dev.sash.core.text.Keys.Named;
import dev.sash.flink.spec.FieldSpec;
import dev.sash.flink.spec.InputSpec;
import dev.sash.flink.spec.JobSpec;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Which rule each Kafka key stands for, so that a tombstone ends the right one. */
final class RuleKeys {
    private final boolean keyedByKafkaKey;
    private final int keyParts;

    /** The rules whose Kafka keys do not spell their key and name, as a database's do not. */
    private final Map<ByteBuffer, Named> otherwiseKeyed = new HashMap<>();

    RuleKeys(JobSpec job, InputSpec rules) {
        keyedByKafkaKey = rules.fields().key().equals(List.of(FieldSpec.KAFKA_KEY));
        keyParts = job.inputs().stream()
                .mapToInt(each -> each.fields().key().size())
                .max()
                .orElse(1);
    }

    /** Notes a rule's Kafka key. Where that is the rule's key and also holds its name, the name is taken off. */
    Rule remember(Rule rule, byte[] kafkaKey, String text) {
        Named spelt = Named.split(text, keyParts);
        boolean nameInKey =
                keyedByKafkaKey && !rule.name().isEmpty() && spelt.name().equals(rule.name());
        Named named = nameInKey ? spelt : new Named(rule.key(), rule.name());
        if (named.equals(spelt)) {
            otherwiseKeyed.remove(ByteBuffer.wrap(kafkaKey));
        } else {
            otherwiseKeyed.put(ByteBuffer.wrap(kafkaKey), named);
        }
        return new Rule(named.key(), rule.name(), rule.time(), rule.window(), rule.when(), rule.origin());
    }

    /** The rule last read under a Kafka key, else the one that its text spells. A key that is known need not be text. */
    Named ruleOf(byte[] kafkaKey, Supplier<String> text) {
        Named remembered = otherwiseKeyed.get(ByteBuffer.wrap(kafkaKey));
        return remembered != null ? remembered : Named.split(text.get(), keyParts);
    }
}
