package dev.sash.io.schema;

import dev.sash.core.expr.Condition;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Which fields of an input hold what.
 *
 * @param key more than one for a compound key
 * @param named the fields that the user named. The others go by their role's own name, and a file
 *     may lack them if they are optional; an event has an id only if one is named
 * @param keep {@link #ALL}, or field names. Empty keeps nothing of an event, and all of a join record
 * @param ignore {@link #ALL}, or the fields of rules that the user knows to be unread
 */
public record FieldSpec(
        List<String> key, Map<Role, String> named, List<String> keep, Condition where, List<String> ignore)
        implements Serializable {

    public static final String KAFKA_KEY = "@key";
    public static final String KAFKA_TIMESTAMP = "@timestamp";
    public static final List<String> ALL = List.of("all");
    public static final FieldSpec DEFAULTS =
            new FieldSpec(List.of("key"), Map.of(), List.of(), Condition.ALWAYS, List.of());

    /** Whether a name is such as {@code @key.id}. */
    public static boolean isWithinKafkaKey(String name) {
        return name.startsWith(KAFKA_KEY + ".");
    }

    /** Whether a name is {@code @key} or such as {@code @key.id}. */
    public static boolean isOfKafkaKey(String name) {
        return name.equals(KAFKA_KEY) || isWithinKafkaKey(name);
    }

    /** Every field that an option names. */
    public Stream<String> names() {
        return Stream.of(
                        key.stream(),
                        named.values().stream(),
                        keep.stream(),
                        where.terms().stream().map(Condition.Term::field))
                .flatMap(names -> names);
    }

    public String field(Role role) {
        return named.getOrDefault(role, role.label);
    }

    /** What a field can be for, besides the key. */
    public enum Role {
        TIME("time"),
        AMOUNT("amount"),
        ID("id"),
        WINDOW("window"),
        NAME("name"),
        WHEN("when");

        private final String label;

        Role(String label) {
            this.label = label;
        }

        /** The last word of its option, and its default field. */
        public String label() {
            return label;
        }
    }
}
