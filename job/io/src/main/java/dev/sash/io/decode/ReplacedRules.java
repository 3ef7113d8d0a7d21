package dev.sash.io.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sash.core.record.Keys;
import dev.sash.core.record.Rule;
import dev.sash.core.spec.UsageException;
import dev.sash.core.text.BadText;
import dev.sash.io.schema.FieldNames;
import dev.sash.io.schema.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a rule that replaces another although they differ in a field that is not read. That field is likely their name,
 * time or condition. Under one Kafka key, or where a tombstone ends either, the replacement is meant.
 */
public final class ReplacedRules {
    /** Bounds the memory. Later rules are still compared with these, which finds a column that is misread throughout. */
    private static final int MOST_REMEMBERED = 100_000;

    private static final int MOST_CONFLICTS = 1_000;
    private static final long NO_KAFKA_KEY = 0;

    /** A rule, with a hash of each value that is not read. */
    private record Version(long kafkaKey, Map<String, Long> unread) {}

    private record Conflict(long earlierKafkaKey, long laterKafkaKey, String message) {}

    private final Schema schema;

    /** By a hash of key, name and time. Under no time stands the last one, which a rule with no time replaces. */
    private final Map<Long, Version> versions = new HashMap<>();

    /** For each remembered Kafka key, whether its last record was a tombstone. */
    private final Map<Long, Boolean> ended = new HashMap<>();

    private final List<Conflict> conflicts = new ArrayList<>();

    public ReplacedRules(Schema schema) {
        this.schema = schema;
    }

    public void add(Rule rule, Map<String, String> unread, byte @Nullable [] kafkaKey) {
        Version later = new Version(
                kafkaKey == null || kafkaKey.length == 0 ? NO_KAFKA_KEY : hash(kafkaKey),
                unread.entrySet().stream()
                        .collect(Collectors.toUnmodifiableMap(
                                field -> field.getKey().intern(), field -> hash(field.getValue()))));
        Version earlier = remember(rule, rule.time(), later);
        if (rule.time() != Rule.UNTIMED) {
            remember(rule, Rule.UNTIMED, later);
        }
        if (earlier != null
                && !earlier.unread.equals(later.unread)
                && (later.kafkaKey == NO_KAFKA_KEY || later.kafkaKey != earlier.kafkaKey)
                && conflicts.size() < MOST_CONFLICTS) {
            conflicts.add(new Conflict(earlier.kafkaKey, later.kafkaKey, message(rule, earlier, later)));
        }
    }

    void addTombstone(byte[] kafkaKey) {
        ended.replace(hash(kafkaKey), true);
    }

    /** Throws a {@link UsageException} that names the fields. */
    public void requireNoConflict() {
        for (Conflict conflict : conflicts) {
            if (!ended.getOrDefault(conflict.earlierKafkaKey, false)
                    && !ended.getOrDefault(conflict.laterKafkaKey, false)) {
                throw new UsageException(conflict.message);
            }
        }
    }

    /** Returns the version that it takes the place of. */
    private @Nullable Version remember(Rule rule, long time, Version version) {
        long id = hash(Keys.compound(rule.key(), rule.name(), Long.toString(time)));
        if (versions.size() >= MOST_REMEMBERED && !versions.containsKey(id)) {
            return null;
        }
        if (version.kafkaKey != NO_KAFKA_KEY) {
            ended.put(version.kafkaKey, false);
        }
        return versions.put(id, version);
    }

    private String message(Rule rule, Version earlier, Version later) {
        List<String> differing = Stream.concat(earlier.unread.keySet().stream(), later.unread.keySet().stream())
                .distinct()
                .filter(name -> !earlier.unread.getOrDefault(name, 0L).equals(later.unread.get(name)))
                .sorted()
                .toList();
        return "The rule at " + requireNonNull(rule.origin()).position() + " replaces an earlier one of the key "
                + BadText.quote(rule.key()) + ", but they differ in what is not read: " + FieldNames.quoted(differing)
                + ".\nName a rule's fields with " + schema.option("name") + ", " + schema.option("time") + " and "
                + schema.option("when") + ", or list those that do not matter in " + schema.option("ignore") + ".";
    }

    private static long hash(String text) {
        return hash(text.getBytes(UTF_8));
    }

    private static long hash(byte[] bytes) {
        return UUID.nameUUIDFromBytes(bytes).getLeastSignificantBits();
    }
}
