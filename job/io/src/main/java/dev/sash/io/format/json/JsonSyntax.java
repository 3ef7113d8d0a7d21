package dev.sash.io.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.sash.core.bytes.Utf8;
import dev.sash.core.record.Reason;
import dev.sash.core.text.BadText;
import dev.sash.io.format.text.RawRecord;
import dev.sash.io.format.text.TextSyntax;
import dev.sash.io.schema.BadRecord;
import dev.sash.io.schema.Field;
import dev.sash.io.schema.Field.Kind;
import dev.sash.io.schema.FieldNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads fields from a JSON object in one pass, building no tree. */
public final class JsonSyntax implements TextSyntax {
    private static final int USUAL_NAMES = 64;

    /** The start of one or more dotted paths. A name with dots in it is a step too, over several of their parts. */
    private static final class PathNode {
        final List<Field> fields = new ArrayList<>();
        final Map<String, PathNode> next = new HashMap<>();

        /** The first names of the last object here. The next mostly has the same, which then need no string. */
        final List<Member> usual = new ArrayList<>();

        /** Reads the name of an object's member, and returns null at the object's end. */
        @Nullable
        Member readName(JsonParser parser, int place) throws IOException {
            if (place >= usual.size()) {
                parser.nextToken();
            } else if (parser.nextFieldName(usual.get(place).name)) {
                return usual.get(place);
            }
            if (!parser.hasToken(JsonToken.FIELD_NAME)) {
                return null;
            }
            Member member = new Member(new SerializedString(parser.currentName()), next.get(parser.currentName()));
            if (place < usual.size()) {
                usual.set(place, member);
            } else if (place < USUAL_NAMES) {
                usual.add(member);
            }
            return member;
        }
    }

    /** @param node null if no field of the job is at or below it */
    private record Member(SerializedString name, @Nullable PathNode node) {}

    private final Field[] fields;
    private final RecordParser records = new RecordParser();
    private final PathNode root = new PathNode();
    private final String advice;
    private RawRecord raw = new RawRecord(new char[0]);
    private boolean skippedAny;

    /** The advice is added where a record does not even begin as JSON. */
    public JsonSyntax(List<Field> fields, String advice) {
        this.fields = fields.toArray(Field[]::new);
        this.advice = advice;
        Map<String, PathNode> nodes = new HashMap<>(Map.of("", root));
        for (Field field : fields) {
            String path = field.name() + ".";
            for (int from = 0; from < path.length(); from = path.indexOf('.', from) + 1) {
                PathNode node = nodes.computeIfAbsent(path.substring(0, from), unused -> new PathNode());
                for (int to = path.indexOf('.', from); to >= 0; to = path.indexOf('.', to + 1)) {
                    PathNode reached = nodes.computeIfAbsent(path.substring(0, to + 1), unused -> new PathNode());
                    node.next.put(path.substring(from, to), reached);
                }
            }
            nodes.computeIfAbsent(path, unused -> new PathNode()).fields.add(field);
        }
    }

    @Override
    public boolean read(RawRecord record) {
        raw = record;
        for (Field field : fields) {
            field.clear();
        }
        skippedAny = false;
        try {
            JsonParser parser = records.begin(raw);
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new BadRecord(Reason.MALFORMED, "the record is not a JSON object" + advice);
            }
            readObject(parser, root, 1);
            if (!records.finish()) {
                throw new BadRecord(Reason.MALFORMED, "more follows the end of the JSON object");
            }
            return true;
        } catch (JsonProcessingException e) {
            throw new BadRecord(Reason.MALFORMED, explain(e));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Utf8 json() {
        return Utf8.of(JsonText.compact(raw.chars, raw.start, raw.end));
    }

    @Override
    public Map<String, String> unread() {
        Map<String, String> values = skippedAny ? JsonPaths.valuesOf(json()) : new HashMap<>();
        values.entrySet().removeIf(value -> value.getValue().isEmpty() || isRead(value.getKey()));
        return values;
    }

    private boolean isRead(String path) {
        return Arrays.stream(fields).anyMatch(field -> FieldNames.isWithin(path, field.name()));
    }

    private void readObject(JsonParser parser, PathNode node, int depth) throws IOException {
        int place = 0;
        for (Member member = node.readName(parser, 0); member != null; member = node.readName(parser, ++place)) {
            JsonToken token = parser.nextToken();
            PathNode reached = member.node;
            if (reached == null) {
                skippedAny = true;
                parser.skipChildren();
            } else if (token.isStructStart()) {
                readTree(parser, reached, depth);
            } else if (token == JsonToken.VALUE_STRING) {
                offer(reached, Kind.TEXT, wholeCharacters(parser.getText()), depth);
            } else if (token == JsonToken.VALUE_NULL) {
                offer(reached, Kind.NULL, "", depth);
            } else {
                offer(reached, token.isNumeric() ? Kind.NUMBER : Kind.BOOLEAN, parser.getText(), depth);
            }
        }
    }

    private void readTree(JsonParser parser, PathNode node, int depth) throws IOException {
        int from = node.fields.isEmpty() ? 0 : records.offset() - 1;
        if (parser.isExpectedStartObjectToken()) {
            readObject(parser, node, depth + 1);
        } else {
            parser.skipChildren();
        }
        if (!node.fields.isEmpty()) {
            offer(node, Kind.TREE, JsonText.compact(raw.chars, from, records.offset()), depth);
        }
    }

    /** Of two values for a path, the shallower wins: a field that has the very name. */
    private static void offer(PathNode node, Kind kind, String text, int depth) {
        for (int i = 0; i < node.fields.size(); i++) {
            Field field = node.fields.get(i);
            if (field.kind() == Kind.ABSENT || depth < field.depth()) {
                field.set(kind, text, depth);
            } else if (depth == field.depth() && !text.equals(field.text())) {
                throw new BadRecord(Reason.MALFORMED, "the record has two values for " + field);
            }
        }
    }

    /** An escape can spell half a surrogate pair. UTF-8 cannot hold that, so two such keys would become one. */
    private static String wholeCharacters(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && Character.isBmpCodePoint(text.codePointAt(i++))) {
                throw new BadRecord(Reason.MALFORMED, BadText.quote(text) + " has half of a surrogate pair");
            }
        }
        return text;
    }

    private String explain(JsonProcessingException fault) {
        if (fault instanceof StreamConstraintsException) {
            return "the record nests more than " + RecordParser.MAX_DEPTH + " deep";
        }
        String head = raw.head().strip();
        if (!head.startsWith("{") || head.equals("{")) {
            return "the record is not a whole JSON object" + advice;
        }
        if (records.ranOut()) {
            return "the record is cut off before the end of its JSON object";
        }
        // Jackson goes on to advise programmers, and to describe its source.
        return "the record is not valid JSON: "
                + fault.getOriginalMessage().split(": enable | \\(not recognized | \\(for \\w+ starting", 2)[0];
    }
}
