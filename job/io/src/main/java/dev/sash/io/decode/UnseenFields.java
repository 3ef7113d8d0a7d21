package dev.sash.io.decode;

import static java.util.stream.Collectors.joining;

import dev.sash.core.record.Event;
import dev.sash.core.record.Item;
import dev.sash.core.record.Origin;
import dev.sash.core.record.Skipped;
import dev.sash.core.spec.UsageException;
import dev.sash.io.format.RecordView;
import dev.sash.io.format.json.JsonPaths;
import dev.sash.io.schema.Field;
import dev.sash.io.schema.Field.Kind;
import dev.sash.io.schema.FieldNames;
import dev.sash.io.schema.Fields;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The optional fields that the user has named and that no record of a stream has had yet. Such a name is either
 * mistyped or rare, and only the user knows which: so the first record that it may have misread gives a warning, and
 * the first that has the field takes the warning back.
 */
final class UnseenFields {
    private final Fields fields;
    private final RecordView record;
    private final Consumer<String> warnings;
    private final List<Field> unseen;
    private final Set<Field> warnedOf = new HashSet<>();
    private long maxWithoutId = Long.MAX_VALUE;
    private long withoutId;

    UnseenFields(Fields fields, RecordView record, Consumer<String> warnings) {
        this.fields = fields;
        this.record = record;
        this.warnings = warnings;
        unseen = new ArrayList<>(fields.namedButOptional());
    }

    void requireIds(int events) {
        maxWithoutId = events;
    }

    /** Once it is, there is nothing left to {@link #check}. */
    boolean isEmpty() {
        return unseen.isEmpty();
    }

    /**
     * Looks at the record that has just given an item. Returns the item, with a suspicion if an unseen field skipped it.
     *
     * @throws UsageException if ids are required and too many events have had none, since every resend would count twice
     */
    Item check(Item item, Origin origin) {
        boolean anySeen = false;
        boolean anyToWarnOf = false;
        for (Field field : unseen) {
            anySeen |= field.wasEverSeen();
            anyToWarnOf |= needsWarning(field, item);
        }
        if (anySeen) {
            forgetSeen(origin);
        }
        if (anyToWarnOf) {
            warn(item, origin);
        }
        Field id = fields.id;
        if (item instanceof Event && id != null && !id.wasEverSeen() && ++withoutId == maxWithoutId) {
            throw new UsageException("None of the first " + withoutId + " events in this subtask has the field " + id
                    + ". Mend the name, or raise --max-rejects if ids are that rare. " + fieldsAt(origin));
        }
        if (item instanceof Skipped skipped) {
            for (Field field : unseen) {
                if (fields.where.contains(field)) {
                    return new Skipped(skipped.time(), origin.position() + ": no record so far has the field " + field);
                }
            }
        }
        return item;
    }

    private boolean needsWarning(Field field, Item item) {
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
        return JsonPaths.valuesOf(record.json()).size() > read;
    }

    private void warn(Item item, Origin origin) {
        List<Field> suspect =
                unseen.stream().filter(field -> needsWarning(field, item)).toList();
        warnedOf.addAll(suspect);
        warnings.accept("No record so far has the field " + named(suspect, " or ")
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
                + FieldNames.quoted(JsonPaths.valuesOf(record.json()).keySet());
    }

    private static String named(List<Field> some, String conjunction) {
        return some.stream().map(Field::toString).distinct().collect(joining(conjunction));
    }
}
