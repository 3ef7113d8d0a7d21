package dev.sash.bench.load;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sash.core.text.TimeParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the JSON rows of Sash and its peers, whose amounts are whole cents. */
public final class JsonRows {
    private static final JsonFactory JSON = new JsonFactory();
    private static final ThreadLocal<TimeParser> TIMES =
            ThreadLocal.withInitial(() -> new TimeParser(null, ZoneOffset.UTC, null));

    private JsonRows() {}

    /** Adds a row and returns its time. */
    public static long add(byte[] row, Digest digest) {
        try (JsonParser parser = JSON.createParser(row)) {
            parser.nextToken();
            Fields fields = read(parser);
            fields.addTo(digest);
            return fields.time;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The digest of a file of rows, or of all files in a folder. */
    public static Digest digest(Path fileOrFolder) throws IOException {
        Digest digest = new Digest();
        try (Stream<Path> paths = Files.walk(fileOrFolder)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                try (JsonParser parser = JSON.createParser(file.toFile())) {
                    while (parser.nextToken() != null) {
                        read(parser).addTo(digest);
                    }
                }
            }
        }
        return digest;
    }

    private static Fields read(JsonParser parser) throws IOException {
        Fields row = new Fields();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            parser.nextToken();
            switch (name) {
                case "key" -> row.keyHash = parser.getText().hashCode();
                case "time", "window_end" -> row.time = time(parser);
                case "amount", "value" -> row.value = parser.getValueAsLong();
                case "sum" -> row.sum = parser.getLongValue();
                case "count" -> row.count = parser.getLongValue();
                case "left" -> row.left = read(parser);
                case "right" -> row.right = read(parser);
                default -> parser.skipChildren();
            }
        }
        return row;
    }

    private static long time(JsonParser parser) throws IOException {
        return parser.hasToken(JsonToken.VALUE_STRING) ? TIMES.get().parse(parser.getText()) : parser.getLongValue();
    }

    /** Of a row, or of one of its sides. */
    private static final class Fields {
        int keyHash;
        long time;
        long value;
        long sum;
        long count;

        @Nullable
        Fields left;

        @Nullable
        Fields right;

        void addTo(Digest digest) {
            if (left != null && right != null) {
                digest.addPair(keyHash, left.time, left.value, right.time, right.value);
            } else {
                digest.addTotal(keyHash, time, value, sum, count);
            }
        }
    }
}
