package dev.sash.flink.decode;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashSet;
import java.util.Set;

/** Lists the fields of a record, as options would name them. */
final class FieldNames {
    /** Far more than a message shows. It bounds the work for a huge record. */
    private static final int MOST_NAMES = 100;

    private FieldNames() {}

    /** The dotted paths of a JSON object's values, in its own order. An array is one value. */
    static Set<String> of(String json) {
        Set<String> names = new LinkedHashSet<>();
        try (JsonParser parser = RecordParser.JSON.createParser(json)) {
            parser.nextToken();
            collect(parser, "", names);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return names;
    }

    private static void collect(JsonParser parser, String prefix, Set<String> names) throws IOException {
        while (names.size() < MOST_NAMES && parser.nextToken() == JsonToken.FIELD_NAME) {
            String path = prefix + parser.currentName();
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                collect(parser, path + ".", names);
            } else {
                names.add(path);
                parser.skipChildren();
            }
        }
    }
}
