package dev.sash.io.schema;
import dev.sash.io.format.json.RecordParser;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sash.core.text.BadText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Lists the fields of a record, as options would name them. */
final class FieldNames {
    static final int MOST_SHOWN = 30;

    /** Far more than a message shows. It bounds the work for a huge record. */
    private static final int MOST_NAMES = 100;

    private FieldNames() {}

    /** A JSON object's values by their dotted paths, in its own order. An array is one value, and null is empty. */
    static Map<String, String> valuesOf(String json) {
        Map<String, String> values = new LinkedHashMap<>();
        try (JsonParser parser = RecordParser.JSON.createParser(json)) {
            parser.nextToken();
            collect(parser, json, "", values);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return values;
    }

    /** Whether a dotted path is the other one or lies below it. */
    static boolean isWithin(String path, String other) {
        return path.startsWith(other) && (path.length() == other.length() || path.charAt(other.length()) == '.');
    }

    /** The names as a message lists them. */
    static String quoted(Collection<String> names) {
        return names.stream().limit(MOST_SHOWN).map(BadText::quote).collect(joining(", "))
                + (names.size() > MOST_SHOWN ? ", ..." : "");
    }

    private static void collect(JsonParser parser, String json, String prefix, Map<String, String> values)
            throws IOException {
        while (values.size() < MOST_NAMES && parser.nextToken() == JsonToken.FIELD_NAME) {
            String path = prefix + parser.currentName();
            JsonToken token = parser.nextToken();
            if (token == JsonToken.START_OBJECT) {
                collect(parser, json, path + ".", values);
            } else if (token == JsonToken.START_ARRAY) {
                int from = offset(parser);
                values.put(path, json.substring(from, offset(parser.skipChildren())));
            } else {
                values.put(path, token == JsonToken.VALUE_NULL ? "" : parser.getText());
            }
        }
    }

    private static int offset(JsonParser parser) {
        return (int) parser.currentLocation().getCharOffset();
    }
}
