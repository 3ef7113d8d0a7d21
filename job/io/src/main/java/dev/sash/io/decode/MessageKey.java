package dev.sash.io.decode;

import dev.sash.core.record.Reason;
import dev.sash.core.text.BadText;
import dev.sash.io.format.json.JsonSyntax;
import dev.sash.io.format.text.MessageText;
import dev.sash.io.format.text.RawRecord;
import dev.sash.io.schema.BadRecord;
import dev.sash.io.schema.Field;
import dev.sash.io.schema.Field.Kind;
import dev.sash.io.schema.FieldSpec;
import dev.sash.io.schema.Fields;
import dev.sash.io.schema.FormatSpec.KeyFormat;
import dev.sash.io.schema.Schema;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Decodes a Kafka record's key into the fields {@code @key} and {@code @key.NAME}. Faults are {@link BadRecord}s. */
final class MessageKey {
    private final Field whole;
    private final Field[] fields;
    private final KeyFormat format;
    private final String option;
    private final boolean checksSpelling;
    private final boolean meetsOtherInput;
    private final MessageText text;
    private final JsonSyntax json;

    MessageKey(Fields read) {
        Schema schema = read.schema;
        option = schema.option("key-format");
        whole = new Field(FieldSpec.KAFKA_KEY, option, false);
        List<Field> all =
                Stream.concat(Stream.of(whole), read.inKafkaKey().stream()).toList();
        fields = all.toArray(Field[]::new);
        format = Objects.requireNonNullElse(schema.format().keyFormat(), KeyFormat.TEXT);
        checksSpelling =
                schema.format().keyFormat() == null && schema.fields().key().contains(FieldSpec.KAFKA_KEY);
        meetsOtherInput = schema.meetsOtherInput();
        text = new MessageText(schema.format().charset());
        json = new JsonSyntax(all, "");
    }

    /** Sets the fields for a record that has a value. */
    void read(byte[] key) {
        String spelling = decode(key).text();
        if (!checksSpelling) {
            return;
        }
        if (isBinary(spelling, key.length)) {
            throw new BadRecord(Reason.KEY, "the Kafka key looks binary: " + binaryAdvice(key));
        }
        if (meetsOtherInput && isJson(spelling)) {
            throw new BadRecord(
                    Reason.KEY,
                    "the Kafka key " + BadText.quote(spelling) + " looks like JSON: give " + option + " json"
                            + (spelling.startsWith("{") ? " and name its field as in @key.id" : "") + ", or " + option
                            + " text to compare it as it is");
        }
    }

    /** Sets the fields for a record that has no key. */
    void clear() {
        setAll(Kind.NULL, "");
    }

    /** Sets the fields, and returns the whole key. */
    Field decode(byte[] key) {
        BadRecord.requireWithinLimit(key.length > BadRecord.MAX_BYTES);
        switch (format) {
            case TEXT -> setAll(Kind.TEXT, validText(key));
            case JSON -> readJson(validText(key));
            case INT32 ->
                setAll(Kind.NUMBER, Integer.toString(sized(key, Integer.BYTES).getInt()));
            case INT64 ->
                setAll(Kind.NUMBER, Long.toString(sized(key, Long.BYTES).getLong()));
        }
        return whole;
    }

    private void setAll(Kind kind, String value) {
        for (Field field : fields) {
            field.set(kind, value, 0);
        }
    }

    private String validText(byte[] key) {
        text.load(key);
        if (text.isDamaged()) {
            throw new BadRecord(
                    Reason.CHARSET, "the Kafka key is not valid text in the input's charset: " + binaryAdvice(key));
        }
        return text.toString();
    }

    /** As the member {@code @key} of an object, any JSON value is found by the paths that the options name. */
    private void readJson(String value) {
        try {
            json.read(new RawRecord(("{\"" + FieldSpec.KAFKA_KEY + "\":" + value + "}").toCharArray()));
        } catch (BadRecord e) {
            throw new BadRecord(
                    Reason.KEY, "the Kafka key " + BadText.quote(value) + " is not JSON, as " + option + " json asks");
        }
    }

    private ByteBuffer sized(byte[] key, int bytes) {
        if (key.length != bytes) {
            throw new BadRecord(
                    Reason.KEY,
                    "the Kafka key has " + key.length + " bytes, and " + option + " int" + bytes * Byte.SIZE + " needs "
                            + bytes);
        }
        return ByteBuffer.wrap(key);
    }

    private static boolean isBinary(String spelling, int bytes) {
        if (bytes != Integer.BYTES && bytes != Long.BYTES) {
            return spelling.startsWith("\0");
        }
        for (int i = 0; i < spelling.length(); i++) {
            if (spelling.charAt(i) < '\t') {
                return true;
            }
        }
        return false;
    }

    private static boolean isJson(String spelling) {
        return spelling.length() > 1
                && ((spelling.startsWith("\"") && spelling.endsWith("\""))
                        || (spelling.startsWith("{") && spelling.endsWith("}") && spelling.contains("\"")));
    }

    private String binaryAdvice(byte[] key) {
        String number = key.length == Integer.BYTES ? "int32" : "int64";
        return key.length == Integer.BYTES || key.length == Long.BYTES
                ? "give " + option + " " + number + " for a number, or text for text"
                : option + " reads text, json, int32 and int64, and for any other key take a field of the value";
    }
}
