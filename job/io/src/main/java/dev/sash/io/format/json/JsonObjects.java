package dev.sash.io.format.json;

import dev.sash.core.bytes.Utf8;
import dev.sash.io.format.TextBuffer;
import dev.sash.io.schema.Field;
import java.util.List;
import java.util.function.IntPredicate;

/** Builds the JSON objects in which records carry their fields. One thread at a time may use it. */
public final class JsonObjects {
    private final byte[][] labels;
    private final TextBuffer out = new TextBuffer();

    public JsonObjects(List<String> names) {
        labels = JsonText.labels(names);
    }

    /** An object of one or more texts, with null for those that mean it. Those that have no name are left out. */
    public Utf8 ofTexts(List<String> texts, IntPredicate isNull) {
        out.clear();
        for (int i = 0; i < Math.min(texts.size(), labels.length); i++) {
            out.put(labels[i]);
            if (isNull.test(i)) {
                out.put(JsonText.NULL);
            } else {
                JsonText.put(texts.get(i), out);
            }
        }
        return finish();
    }

    /** An object of one or more fields. One that is absent is null. */
    public Utf8 ofFields(List<Field> fields) {
        out.clear();
        for (int i = 0; i < labels.length; i++) {
            Field field = fields.get(i);
            out.put(labels[i]);
            switch (field.kind()) {
                case ABSENT, NULL -> out.put(JsonText.NULL);
                case TEXT -> JsonText.put(field.text(), out);
                case NUMBER, BOOLEAN, TIMESTAMP, TREE -> out.put(field.text());
            }
        }
        return finish();
    }

    private Utf8 finish() {
        out.put('}');
        return new Utf8(out.toArray(), 0, out.size());
    }
}
