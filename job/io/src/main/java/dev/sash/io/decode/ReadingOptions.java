package dev.sash.io.decode;

import static java.util.stream.Collectors.joining;

import dev.sash.core.expr.Condition;
import dev.sash.core.expr.Conditions;
import dev.sash.core.text.TimeParser;
import dev.sash.io.schema.Ambiguity;
import dev.sash.io.schema.FieldSpec;
import dev.sash.io.schema.FormatSpec;
import dev.sash.io.schema.FormatSpec.KeyFormat;
import dev.sash.io.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeMap;

/**
 * The options that decide which items an input gives, as the text that goes into its fingerprint. Snapshots hold those
 * fingerprints, so the text of a given set of options never changes. A new option is appended only where it is in use.
 */
public final class ReadingOptions {
    private static final List<String> FORMAT_LABELS =
            List.of("syntax", "columns", "delimiter", "decimal", "charset", "timeFormat", "zone");

    private ReadingOptions() {}

    /** For a file of events or join records. */
    public static String ofRecords(Schema schema) {
        List<String> parts = format(schema.format());
        FieldSpec fields = schema.fields();
        parts.addAll(List.of(
                list(fields.key()),
                roles(fields),
                Conditions.format(fields.where()),
                Boolean.toString(schema.needsAmounts())));
        return list(parts);
    }

    public static String ofRules(Schema schema) {
        List<String> values = format(schema.format());
        StringBuilder format = new StringBuilder("FormatSpec[");
        for (int i = 0; i < FORMAT_LABELS.size(); i++) {
            format.append(FORMAT_LABELS.get(i) + "=" + values.get(i) + ", ");
        }
        format.append("windowUnit=" + schema.format().windowUnit() + "]");
        FieldSpec fields = schema.fields();
        return list(List.of(format.toString(), list(fields.key()), roles(fields), terms(fields.where())))
                + newerOptions(schema.format());
    }

    /** For a file that holds these ambiguities. The options that read them count only then. */
    public static String of(Set<Ambiguity> ambiguities, FormatSpec format) {
        return ambiguities.stream()
                .map(ambiguity -> switch (ambiguity) {
                    case SHORT_TIME -> "no short times";
                    case NULL_WORD -> "null=" + list(format.nullWords());
                    case KEY_WITH_POINT -> "no keys with a point";
                    case MONTHS -> "no months";
                })
                .collect(joining());
    }

    private static String newerOptions(FormatSpec format) {
        List<String> words = format.nullWords();
        KeyFormat keys = format.keyFormat();
        return (words.isEmpty() || words.equals(FormatSpec.NULL_WORDS) ? "" : "null=" + list(words))
                + (keys == null || keys == KeyFormat.TEXT ? "" : "key-format=" + keys.name());
    }

    private static List<String> format(FormatSpec format) {
        String name = format.name();
        return new ArrayList<>(List.of(
                name == null ? "null" : name.toUpperCase(Locale.ROOT),
                list(format.columns()),
                String.valueOf(format.delimiter()),
                String.valueOf(format.decimal()),
                format.charset(),
                // What the default reads, auto-ms reads alike. Where they differ, the file holds an ambiguity.
                TimeParser.AUTO_MS.equalsIgnoreCase(format.timeFormat()) ? "null" : String.valueOf(format.timeFormat()),
                format.zone().getId()));
    }

    private static String roles(FieldSpec fields) {
        return new TreeMap<>(fields.named())
                .entrySet().stream()
                        .map(role -> role.getKey().label().toUpperCase(Locale.ROOT) + "=" + role.getValue())
                        .collect(joining(", ", "{", "}"));
    }

    private static String terms(Condition where) {
        return where.terms().stream()
                .map(term -> "Term[field=%s, comparison=%s, value=%s, number=%s]"
                        .formatted(term.field(), term.comparison().name(), term.value(), term.number()))
                .collect(joining(", ", "Condition[terms=[", "]]"));
    }

    private static String list(List<String> parts) {
        return "[" + String.join(", ", parts) + "]";
    }
}
