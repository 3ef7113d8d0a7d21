package dev.sash.io.format;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.record.Reason;
import dev.sash.io.format.json.JsonObjects;
import dev.sash.io.format.text.RawRecord;
import dev.sash.io.format.text.TextFormat;
import dev.sash.io.format.text.TextSyntax;
import dev.sash.io.schema.BadRecord;
import dev.sash.io.schema.Field;
import dev.sash.io.schema.Fields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A whole format: records such as {@code key=a amount=1}. */
public final class PairsFormat extends TextFormat {
    @Override
    public String name() {
        return "pairs";
    }

    @Override
    public List<String> extensions() {
        return List.of(".pairs");
    }

    @Override
    protected TextSyntax syntax(Fields fields, String source) {
        return new Pairs(fields.inValue(), new LinkedHashMap<>());
    }

    private record Pairs(List<Field> fields, Map<String, String> values) implements TextSyntax {
        @Override
        public boolean read(RawRecord raw) {
            values.clear();
            for (String pair : new String(raw.chars, raw.start, raw.length()).split(" ", -1)) {
                int sign = pair.indexOf('=');
                if (sign < 0) {
                    throw new BadRecord(Reason.MALFORMED, pair + " has no =");
                }
                values.put(pair.substring(0, sign), pair.substring(sign + 1));
            }
            fields.forEach(field -> field.set(
                    values.containsKey(field.name()) ? Field.Kind.TEXT : Field.Kind.ABSENT,
                    values.getOrDefault(field.name(), ""),
                    0));
            return true;
        }

        @Override
        public Utf8 json() {
            return new JsonObjects(List.copyOf(values.keySet())).ofTexts(List.copyOf(values.values()), cell -> false);
        }

        @Override
        public Map<String, String> unread() {
            Map<String, String> others = new LinkedHashMap<>(values);
            fields.forEach(field -> others.remove(field.name()));
            return others;
        }
    }
}
