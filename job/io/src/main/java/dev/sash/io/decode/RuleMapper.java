package dev.sash.io.decode;

import static java.util.Objects.requireNonNull;

import dev.sash.core.expr.Conditions;
import dev.sash.core.expr.Threshold;
import dev.sash.core.record.Keys;
import dev.sash.core.record.Origin;
import dev.sash.core.record.Reason;
import dev.sash.core.record.Rule;
import dev.sash.core.text.BadText;
import dev.sash.core.text.Blanks;
import dev.sash.io.schema.BadRecord;
import dev.sash.io.schema.Field;
import dev.sash.io.schema.Fields;
import dev.sash.io.schema.KeyPart;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a rule of a record's fields. */
final class RuleMapper {
    private final Fields fields;
    private final Values values;
    private final boolean hasAmounts;

    RuleMapper(Fields fields, Values values, boolean hasAmounts) {
        this.fields = fields;
        this.values = values;
        this.hasAmounts = hasAmounts;
    }

    Rule rule(@Nullable Origin origin) {
        Field window = requireNonNull(fields.window);
        Field time = requireNonNull(fields.time);
        String key = key();
        values.present(window, Reason.WINDOW);
        return new Rule(
                key,
                Blanks.strip(values.optional(requireNonNull(fields.name), Reason.RULE)),
                time.isEmpty() ? Rule.UNTIMED : values.time(time),
                window.isEmpty() ? Rule.ENDED : values.window(window),
                when(requireNonNull(fields.when)),
                origin);
    }

    /** A compound key stands for every key if it begins with {@code *} and its other parts are that or empty. */
    private String key() {
        String first = keyPart(fields.key.get(0));
        if (fields.key.size() == 1) {
            return first;
        }
        if (first.equals(Rule.EVERY_KEY)
                && fields.key.stream()
                        .map(part -> part.field)
                        .allMatch(part -> part.isEmpty() || part.text().equals(Rule.EVERY_KEY))) {
            return Rule.EVERY_KEY;
        }
        List<String> parts = fields.key.stream().map(this::keyPart).toList();
        if (parts.contains(Rule.EVERY_KEY)) {
            throw new BadRecord(Reason.KEY, "* stands for a whole key, not for one part of it");
        }
        return Keys.compound(parts.toArray(String[]::new));
    }

    private String keyPart(KeyPart part) {
        return part.spelling(values.filled(part.field, Reason.KEY));
    }

    private List<Threshold> when(Field field) {
        if (field.isEmpty()) {
            return List.of();
        }
        try {
            List<Threshold> thresholds = Conditions.thresholds(values.optional(field, Reason.CONDITION));
            if (!hasAmounts
                    && thresholds.stream().anyMatch(each -> each.aggregator().needsAmounts())) {
                throw BadText.of(field.text(), "needs amounts, which are not read with --aggregates count alone");
            }
            return thresholds;
        } catch (BadText e) {
            throw Values.refusal(Reason.CONDITION, field, e);
        }
    }
}
