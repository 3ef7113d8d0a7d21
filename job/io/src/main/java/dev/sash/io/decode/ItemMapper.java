package dev.sash.io.decode;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.record.Event;
import dev.sash.core.record.Input;
import dev.sash.core.record.Item;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.record.Keys;
import dev.sash.core.record.Origin;
import dev.sash.core.record.Reason;
import dev.sash.core.record.Skipped;
import dev.sash.core.value.Amount;
import dev.sash.core.value.Times;
import dev.sash.io.format.RecordView;
import dev.sash.io.format.json.JsonObjects;
import dev.sash.io.schema.BadRecord;
import dev.sash.io.schema.Field;
import dev.sash.io.schema.Fields;
import dev.sash.io.schema.KeyPart;
import dev.sash.io.schema.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Makes an item of a record's fields, whichever format they came in. Faults are {@link BadRecord}s. */
public final class ItemMapper {
    private static final long FARTHEST_AHEAD = 86_400_000;

    private final Input input;
    private final boolean inStream;
    private final Fields fields;
    private final RecordView record;
    private final Values values;
    private final Where where;
    private final RuleMapper rules;

    private final JsonObjects objects;

    public ItemMapper(Fields fields, RecordView record) {
        Schema schema = fields.schema;
        this.input = schema.input();
        this.inStream = schema.framing().isStream();
        this.fields = fields;
        this.record = record;
        this.values = new Values(fields, record);
        this.where = new Where(
                schema.fields().where(), fields.where, values, schema.format().nullWords());
        this.rules = new RuleMapper(fields, values, schema.needsAmounts());
        this.objects = new JsonObjects(fields.kept.stream().map(Field::name).toList());
    }

    /** The origin is what the item is to carry. */
    public Item item(@Nullable Origin origin, long wallTime) {
        if (!where.holds()) {
            return new Skipped(inStream && input != Input.RULES ? timeIfAny(wallTime) : Times.START);
        }
        return switch (input) {
            case EVENTS -> event(origin, wallTime);
            case RULES -> rules.rule(origin);
            case LEFT, RIGHT -> joinRecord(origin, wallTime);
        };
    }

    private JoinRecord joinRecord(@Nullable Origin origin, long wallTime) {
        String key = key();
        long time = time(wallTime);
        return new JoinRecord(input, key, time, values.nanos(), kept(), origin);
    }

    private Event event(@Nullable Origin origin, long wallTime) {
        String key = key();
        Amount amount = fields.amount == null ? Amount.ZERO : values.amount(fields.amount);
        Utf8 kept = fields.keepsAll || !fields.kept.isEmpty() ? kept() : null;
        String id = fields.id == null || fields.id.isEmpty() ? null : fields.id.text();
        return new Event(key, time(wallTime), amount, kept, id, origin);
    }

    /** A join record's key is empty if any part is, as a null in SQL matches nothing. */
    private String key() {
        if (fields.key.size() == 1) {
            return keyPart(fields.key.get(0));
        }
        String[] parts = new String[fields.key.size()];
        boolean whole = true;
        for (int i = 0; i < parts.length; i++) {
            parts[i] = keyPart(fields.key.get(i));
            whole &= !parts[i].isEmpty();
        }
        return whole ? Keys.compound(parts) : "";
    }

    /** A file is checked at the start for a key field that no record has. A stream can only reject such records. */
    private String keyPart(KeyPart part) {
        Field field = part.field;
        if (input == Input.EVENTS) {
            return part.spelling(values.filled(field, Reason.KEY));
        }
        String text = inStream ? values.present(field, Reason.KEY) : values.optional(field, Reason.KEY);
        return field.isEmpty() ? "" : part.spelling(text);
    }

    private long time(long wallTime) {
        if (fields.time == null) {
            return wallTime;
        }
        long time = values.time(fields.time);
        if (inStream && time > wallTime + FARTHEST_AHEAD) {
            throw new BadRecord(
                    Reason.FUTURE, Instant.ofEpochMilli(time) + " is more than a day ahead of the wall clock");
        }
        return time;
    }

    private long timeIfAny(long wallTime) {
        try {
            return fields.time != null && fields.time.isEmpty() ? Times.START : time(wallTime);
        } catch (BadRecord e) {
            return Times.START;
        }
    }

    private Utf8 kept() {
        return fields.keepsAll ? record.json() : objects.ofFields(fields.kept);
    }
}
