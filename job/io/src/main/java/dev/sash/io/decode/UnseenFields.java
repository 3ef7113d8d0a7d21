package dev.sash.io.decode;
import dev.sash.io.schema.Fields;
import dev.sash.io.schema.FieldNames;
import dev.sash.io.schema.Field;

import static java.util.stream.Collectors.joining;

import dev.sash.core.record.Event;
import dev.sash.core.record.Item;
import dev.sash.core.record.Origin;
import dev.sash.core.record.Skipped;
import dev.sash.io.schema.Field.Kind;
import dev.sash.core.spec.UsageException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The optional fields that the user has named and that no record of a stream has had yet. Such a name is either
 * mistyped or rare, and only the user knows which: so the first record that it may have misread gives a warning, and
 * the first that has the field takes the warning back.
 */
final class UnseenFields {
    private final Fields fields;
    private final Supplier<String> recordAsJson;
    private final int maxWithoutId;
    private final Consumer<String> warnings;
    private final List<Field> unseen;
    private final Set<Field> warnedOf = new HashSet<>();
    private boolean requiresIds;
    private long withoutId;

    /** The supplier gives the record that was decoded last. */
    UnseenFields(Fields fields, Supplier<String> recordAsJson, int maxWithoutId, Consumer<String> warnings) {
        this.fields = fields;
        this.recordAsJson = recordAsJson;
        this.maxWithoutId = maxWithoutId;
        this.warnings = warnings;
        unseen = new ArrayList<>(fields.namedButOptional());
    }

    void requireIds() {
        requiresIds = true;
    }

    /** Once it is, there is nothing left to {@link #check}. */
    boolean isEmpty() {
        return unseen.isEmpty();
    }

    /**
     * Looks at the record that has just given an item.
     *
     * @throws UsageException if ids are required and too many events have had none, since every resend would count twice
     */
    void check(Item item, Origin origin) {
        boolean anySeen = false;
        boolean anyNewDoubt = false;
        for (Field field : unseen) {
            anySeen |= field.wasEverSeen();
            anyNewDoubt |= isNewDoubt(field, item);
        }
        if (anySeen) {
            forgetSeen(origin);
        }
        if (anyNewDoubt) {
            warn(item, origin);
        }
        Field id = fields.id;
        if (requiresIds && item instanceof Event && id != null && !id.wasEverSeen() && ++withoutId == maxWithoutId) {
            throw new UsageException("None of the first " + withoutId + " events in this subtask has the field " + id
                    + ". Mend the name, or raise --max-rejects if ids are that rare. " + fieldsAt(origin));
        }
    }

    /** A field of the {@code where} that no record has had, named for the user. */
    @Nullable
    String ofWhere() {
        for (int i = 0; i < unseen.size(); i++) {
            if (fields.where.contains(unseen.get(i))) {
                return unseen.get(i).toString();
            }
        }
        return null;
    }

    private boolean isNewDoubt(Field field, Item item) {
        if (field.wasEverSeen() || warnedOf.contains(field)) {
            return false;
        }
        // A skipped record, such as a heartbeat, is read for its where alone.
        return fields.where.contains(field) || (!(item instanceof Skipped) && mayBeMisread());
    }

    /** A rule often lacks a time, a name or a condition. If all that it has was read, no other field was meant. */
    private boolean mayBeMisread() {
        if (fields.window == null) {
            return true;
        }
        long read = fields.inValue().stream()
                .filter(field -> field.kind() != Kind.ABSENT && !fields.where.contains(field))
                .map(Field::name)
                .distinct()
                .count();
        return FieldNames.valuesOf(recordAsJson.get()).size() > read;
    }

    private void warn(Item item, Origin origin) {
        List<Field> doubted =
                unseen.stream().filter(field -> isNewDoubt(field, item)).toList();
        warnedOf.addAll(doubted);
        warnings.accept("No record so far has the field " + named(doubted, " or ")
                + ". If that is mistyped, the rows are wrong. " + fieldsAt(origin));
    }

    private void forgetSeen(Origin origin) {
        List<Field> cleared = unseen.stream()
                .filter(field -> field.wasEverSeen() && warnedOf.contains(field))
                .toList();
        if (!cleared.isEmpty()) {
            warnings.accept("Not mistyped after all: " + named(cleared, " and ") + ", seen by " + origin.position());
        }
        unseen.removeIf(Field::wasEverSeen);
    }

    private String fieldsAt(Origin origin) {
        return "The record at " + origin.position() + " has: "
                + FieldNames.quoted(FieldNames.valuesOf(recordAsJson.get()).keySet());
    }

    private static String named(List<Field> some, String conjunction) {
        return some.stream().map(Field::toString).distinct().collect(joining(conjunction));
    }
}
