package dev.sash.io.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.sash.io.format.TextBuffer;
import java.util.List;

/** Writes JSON's strings and names as UTF-8. */
public final class JsonText {
    static final byte[] NULL = "null".getBytes(UTF_8);

    private JsonText() {}

    /** What stands before each value of an object with these names. */
    static byte[][] labels(List<String> names) {
        byte[][] labels = new byte[names.size()][];
        for (int i = 0; i < labels.length; i++) {
            TextBuffer label = new TextBuffer();
            label.put(i == 0 ? '{' : ',');
            put(names.get(i), label);
            label.put(':');
            labels[i] = label.toArray();
        }
        return labels;
    }

    static void put(String text, TextBuffer out) {
        out.put('"');
        if (isPlain(text)) {
            int from = out.claim(text.length());
            byte[] bytes = out.array();
            for (int i = 0; i < text.length(); i++) {
                bytes[from + i] = (byte) text.charAt(i);
            }
        } else {
            // By way of chars, since Jackson's UTF-8 form throws at half a surrogate pair.
            out.put(new String(JsonStringEncoder.getInstance().quoteAsString(text)));
        }
        out.put('"');
    }

    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                return false;
            }
        }
        return true;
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
}
