package dev.sash.io.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sash.core.bytes.Utf8;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Lists the values of a JSON object by their dotted paths, as options name them. */
public final class JsonPaths {
    /** Far more than a message shows. It bounds the work for a huge record. */
    private static final int MOST_NAMES = 100;

    private JsonPaths() {}

    /** A JSON object's values by their dotted paths, in its own order. An array is one value, and null is empty. */
    public static Map<String, String> valuesOf(Utf8 object) {
        String json = object.toString();
        Map<String, String> values = new LinkedHashMap<>();
        try (JsonParser parser = RecordParser.JSON.createParser(json)) {
            parser.nextToken();
            collect(parser, json, "", values);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return values;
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
