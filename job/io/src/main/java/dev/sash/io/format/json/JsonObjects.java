package dev.sash.io.format.json;
import dev.sash.io.schema.Field;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.List;
import java.util.function.IntPredicate;

/** Builds the JSON objects in which items carry their fields. One thread at a time may use it. */
final class JsonObjects {
    private final StringBuilder json = new StringBuilder();

    /** A name in quotes, with its colon. */
    static String label(String name) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(name)) + "\":";
    }

    /** Valid JSON without the blanks between its tokens. Numbers and escapes stay as they came. */
    static String compact(char[] chars, int from, int to) {
        if (!hasBlank(chars, from, to)) {
            return new String(chars, from, to - from);
        }
        char[] kept = new char[to - from];
        int size = 0;
        boolean inString = false;
        for (int i = from; i < to; i++) {
            char c = chars[i];
            if (c > ' ' || inString) {
                kept[size++] = c;
            }
            if (c == '\\') {
                kept[size++] = chars[++i];
            } else if (c == '"') {
                inString = !inString;
            }
        }
        return new String(kept, 0, size);
    }

    private static boolean hasBlank(char[] chars, int from, int to) {
        for (int i = from; i < to; i++) {
            if (chars[i] <= ' ') {
                return true;
            }
        }
        return false;
    }

    /** An object of the first {@code count} texts, with null for those that mean it. */
    String ofTexts(List<String> labels, List<String> texts, int count, IntPredicate isNull) {
        json.setLength(0);
        for (int i = 0; i < count; i++) {
            json.append(i == 0 ? '{' : ',').append(labels.get(i));
            if (isNull.test(i)) {
                json.append("null");
            } else {
                appendText(texts.get(i));
            }
        }
        return json.append('}').toString();
    }

    /** An object of one or more fields. One that is absent is null. */
    String ofFields(List<String> labels, List<Field> fields) {
        json.setLength(0);
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            json.append(i == 0 ? '{' : ',').append(labels.get(i));
            switch (field.kind()) {
                case ABSENT, NULL -> json.append("null");
                case TEXT -> appendText(field.text());
                case NUMBER, BOOLEAN, TREE -> json.append(field.text());
            }
        }
        return json.append('}').toString();
    }

    private void appendText(String text) {
        json.append('"');
        if (needsEscapes(text)) {
            JsonStringEncoder.getInstance().quoteAsString(text, json);
        } else {
            json.append(text);
        }
        json.append('"');
    }

    private static boolean needsEscapes(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == '"' || c == '\\') {
                return true;
            }
        }
        return false;
    }
}
