package dev.sash.flink.decode;

import dev.sash.core.item.Reason;
import dev.sash.core.text.Accents;
import dev.sash.core.text.AmountParser;
import dev.sash.core.text.BadText;
import dev.sash.core.text.Blanks;
import dev.sash.core.text.Durations;
import dev.sash.core.text.TimeParser;
import dev.sash.core.value.Amount;
import dev.sash.flink.decode.Field.Kind;
import dev.sash.flink.spec.FieldSpec;
import dev.sash.flink.spec.FieldSpec.Role;
import dev.sash.flink.spec.FormatSpec;
import dev.sash.flink.spec.InputSpec;
import dev.sash.flink.spec.Location;

/** Reads a field as a text, a time, an amount or a window, in one input's spelling. Faults are {@link BadRecord}s. */
final class Values {
    private final InputSpec spec;
    private final RecordSyntax syntax;
    private final TimeParser times;
    private final boolean hasTimeFormat;
    private final AmountParser amounts;
    private final AmountParser amountsBySemicolons;
    private final String bareWindowAdvice;

    Values(InputSpec spec, RecordSyntax syntax) {
        this.spec = spec;
        this.syntax = syntax;
        FormatSpec format = spec.format();
        boolean kafkasOwn = spec.location() instanceof Location.Kafka
                && spec.fields().field(Role.TIME).equals(FieldSpec.KAFKA_TIMESTAMP);
        times = new TimeParser(kafkasOwn ? "epoch-ms" : format.timeFormat(), format.zone(), spec.option("time-format"));
        hasTimeFormat = format.timeFormat() != null;
        amounts = new AmountParser(format.decimal(), false, spec.option("decimal"));
        amountsBySemicolons = new AmountParser(format.decimal(), true, spec.option("decimal"));
        bareWindowAdvice = "write one, as in 90s or 15min, or give " + spec.option("unit");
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
            throw new BadRecord(reason, syntax.lacks(field));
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
            return field.kind() == Kind.NUMBER ? times.parseNumber(text) : times.parse(text);
        } catch (BadText e) {
            throw refusal(Reason.TIME, field, e);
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
