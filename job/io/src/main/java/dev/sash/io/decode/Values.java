package dev.sash.io.decode;
import dev.sash.io.format.text.TextSyntax;
import dev.sash.io.schema.Fields;
import dev.sash.io.schema.BadRecord;
import dev.sash.io.schema.Ambiguity;
import dev.sash.io.schema.Field;

import dev.sash.core.record.Reason;
import dev.sash.core.text.Accents;
import dev.sash.core.text.AmountParser;
import dev.sash.core.text.BadText;
import dev.sash.core.text.Blanks;
import dev.sash.core.text.Durations;
import dev.sash.core.text.TimeParser;
import dev.sash.core.value.Amount;
import dev.sash.io.schema.Field.Kind;
import dev.sash.io.schema.FieldSpec;
import dev.sash.io.schema.FieldSpec.Role;
import dev.sash.io.schema.FormatSpec;
import dev.sash.io.connector.InputSpec;
import dev.sash.flink.spec.Location;
import org.jspecify.annotations.Nullable;

/** Reads a field as a text, a time, an amount or a window, in one input's spelling. Faults are {@link BadRecord}s. */
final class Values {
    private final InputSpec spec;
    private final TextSyntax syntax;
    private final TimeParser times;
    private final TimeParser timesWithShortOnes;
    private final Fields fields;
    private final boolean hasTimeFormat;
    private final AmountParser amounts;
    private final AmountParser amountsBySemicolons;
    private final String bareWindowAdvice;

    Values(InputSpec spec, Fields fields, TextSyntax syntax) {
        this.spec = spec;
        this.fields = fields;
        this.syntax = syntax;
        FormatSpec format = spec.format();
        times = new TimeParser(timeFormat(spec), format.zone(), spec.option("time-format"));
        timesWithShortOnes = new TimeParser(TimeParser.AUTO_MS, format.zone(), null);
        hasTimeFormat = format.timeFormat() != null;
        amounts = new AmountParser(format.decimal(), false, spec.option("decimal"));
        amountsBySemicolons = new AmountParser(format.decimal(), true, spec.option("decimal"));
        bareWindowAdvice = "write one, as in 90s or 15min, or give " + spec.option("unit");
    }

    /** People type short times into a socket. In a file or a topic, such a number is more likely a day's. */
    private static @Nullable String timeFormat(InputSpec spec) {
        if (spec.location() instanceof Location.Kafka
                && spec.fields().field(Role.TIME).equals(FieldSpec.KAFKA_TIMESTAMP)) {
            return TimeParser.EPOCH_MS;
        }
        String given = spec.format().timeFormat();
        return given == null && spec.location() instanceof Location.Socket ? TimeParser.AUTO_MS : given;
    }

    static boolean isEmpty(Field field) {
        String text = field.text();
        return text.isEmpty()
                || (Blanks.isBlank(text.charAt(0)) && Blanks.strip(text).isEmpty());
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
        if (isEmpty(field)) {
            throw new BadRecord(reason, "the field " + field + " is empty");
        }
        return text;
    }

    private void requirePresent(Field field, Reason reason) {
        if (field.kind() == Kind.ABSENT) {
            throw new BadRecord(
                    reason,
                    fields.inKafkaKey().contains(field) ? "the Kafka key has no field " + field : syntax.lacks(field));
        }
    }

    private static String single(Field field, Reason reason) {
        if (field.kind() == Kind.TREE) {
            throw new BadRecord(reason, "the field " + field + " is an object or array, not a single value");
        }
        return field.text();
    }

    long time(Field field) {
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
            long length = Durations.parse(text, spec.format().windowUnit(), bareWindowAdvice);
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
        if (field.kind() == Kind.NUMBER) {
            return AmountParser.POINT;
        }
        return syntax.pointMayGroup() ? amountsBySemicolons : amounts;
    }

    static BadRecord refusal(Reason reason, Field field, BadText fault) {
        return new BadRecord(reason, field.name() + " " + fault.getMessage());
    }
}
