package dev.sash.io.format.json;
import dev.sash.io.format.TextBuffer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;

/** Writes JSON's strings and names. */
final class JsonText {
    static final byte[] NULL = "null".getBytes(UTF_8);

    private JsonText() {}

    /** What stands before the value of a field that is not the first. */
    static byte[] field(String name) {
        return (",\"" + name + "\":").getBytes(UTF_8);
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
}
