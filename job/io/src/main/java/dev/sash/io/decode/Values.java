package dev.sash.io.decode;

import dev.sash.core.record.Reason;
import dev.sash.core.text.Accents;
import dev.sash.core.text.AmountParser;
import dev.sash.core.text.BadText;
import dev.sash.core.text.Blanks;
import dev.sash.core.text.Durations;
import dev.sash.core.text.TimeParser;
import dev.sash.core.value.Amount;
import dev.sash.core.value.Times;
import dev.sash.io.format.RecordView;
import dev.sash.io.schema.Ambiguity;
import dev.sash.io.schema.BadRecord;
import dev.sash.io.schema.Field;
import dev.sash.io.schema.Field.Kind;
import dev.sash.io.schema.Fields;
import dev.sash.io.schema.FormatSpec;
import dev.sash.io.schema.Framing;
import dev.sash.io.schema.Schema;
import org.jspecify.annotations.Nullable;

/** Reads a field as a text, a time, an amount or a window, in one input's spelling. Faults are {@link BadRecord}s. */
public final class Values {
    private final Schema schema;
    private final RecordView record;
    private final TimeParser times;
    private final TimeParser timesWithShortOnes;
    private final Fields fields;
    private final boolean hasTimeFormat;
    private final AmountParser amounts;
    private final AmountParser amountsBySemicolons;
    private final String bareWindowAdvice;

    Values(Fields fields, RecordView record) {
        this.schema = fields.schema;
        this.fields = fields;
        this.record = record;
        FormatSpec format = schema.format();
        times = new TimeParser(timeFormat(schema), format.zone(), schema.option("time-format"));
        timesWithShortOnes = new TimeParser(TimeParser.AUTO_MS, format.zone(), null);
        hasTimeFormat = format.timeFormat() != null;
        amounts = new AmountParser(format.decimal(), false, schema.option("decimal"));
        amountsBySemicolons = new AmountParser(format.decimal(), true, schema.option("decimal"));
        bareWindowAdvice = "write one, as in 90s or 15min, or give " + schema.option("unit");
    }

    /** People type short times into a socket. In a file or a topic, such a number is more likely a day's. */
    private static @Nullable String timeFormat(Schema schema) {

        String given = schema.format().timeFormat();
        return given == null && schema.framing() == Framing.LINES ? TimeParser.AUTO_MS : given;
    }

    /** The text of a field that may be empty or absent, but is no object or array. */
    String optional(Field field, Reason reason) {
        return Accents.composed(single(field, reason));
    }

    /** The text of a field that may be empty. */
    String present(Field field, Reason reason) {
        requirePresent(field, reason);
        return optional(field, reason);
    }

    String filled(Field field, Reason reason) {
        return Accents.composed(filledAsItCame(field, reason));
    }

    private String filledAsItCame(Field field, Reason reason) {
        requirePresent(field, reason);
        String text = single(field, reason);
        if (field.isEmpty()) {
            throw new BadRecord(reason, "the field " + field + " is empty");
        }
        return text;
    }

    private void requirePresent(Field field, Reason reason) {
        if (field.kind() == Kind.ABSENT) {
            throw new BadRecord(
                    reason,
                    fields.inKafkaKey().contains(field) ? "the Kafka key has no field " + field : record.lacks(field));
        }
    }

    private static String single(Field field, Reason reason) {
        if (field.kind() == Kind.TREE) {
            throw new BadRecord(reason, "the field " + field + " is an object or array, not a single value");
        }
        return field.text();
    }

    long time(Field field) {
        if (field.kind() == Kind.TIMESTAMP) {
            if (field.timestamp() < Times.EARLIEST || field.timestamp() > Times.LATEST) {
                throw refusal(Reason.TIME, field, BadText.of(field.text(), "is outside the years 0 to 9999"));
            }
            return field.timestamp();
        }
        // Only a pattern can have words with accents.
        String text = hasTimeFormat ? filled(field, Reason.TIME) : filledAsItCame(field, Reason.TIME);
        try {
            return parse(times, field, text);
        } catch (BadText e) {
            if (!hasTimeFormat && isShortTime(field, text)) {
                fields.ambiguities.add(Ambiguity.SHORT_TIME);
            }
            throw refusal(Reason.TIME, field, e);
        }
    }

    /** The nanoseconds past the millisecond of the last {@link #time}, or 0 before the first. */
    int nanos() {
        return times.nanos();
    }

    private static long parse(TimeParser parser, Field field, String text) {
        return field.kind() == Kind.NUMBER ? parser.parseNumber(text) : parser.parse(text);
    }

    private boolean isShortTime(Field field, String text) {
        try {
            parse(timesWithShortOnes, field, text);
            return true;
        } catch (BadText e) {
            return false;
        }
    }

    Amount amount(Field field) {
        String text = filledAsItCame(field, Reason.AMOUNT);
        try {
            return numbers(field).parse(text);
        } catch (BadText e) {
            throw refusal(Reason.AMOUNT, field, e);
        }
    }

    long window(Field field) {
        String text = filled(field, Reason.WINDOW);
        try {
            long length = Durations.parse(text, schema.format().windowUnit(), bareWindowAdvice);
            if (length <= 0) {
                throw BadText.of(text, "is not a positive length (an empty window ends a rule)");
            }
            return length;
        } catch (BadText e) {
            if (Blanks.strip(text).matches("[^\\p{L}]*M")) {
                fields.ambiguities.add(Ambiguity.MONTHS);
            }
            throw refusal(Reason.WINDOW, field, e);
        }
    }

    AmountParser numbers(Field field) {
        if (field.kind() == Kind.NUMBER || field.kind() == Kind.TIMESTAMP) {
            return AmountParser.POINT;
        }
        return record.pointMayGroup() ? amountsBySemicolons : amounts;
    }

    static BadRecord refusal(Reason reason, Field field, BadText fault) {
        return new BadRecord(reason, field.name() + " " + fault.getMessage());
    }
}
