package dev.sash.io.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.sash.io.format.text.RawRecord;
import java.io.IOException;
import java.io.Reader;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives one Jackson parser a record at a time, since making a parser costs as much as parsing a short record. */
public final class RecordParser extends Reader {
    public static final int MAX_DEPTH = 100;

    // A table of names would grow with each record that brings a new one, as maps keyed by ids do.
    static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private @Nullable JsonParser parser;
    private boolean isBetweenRecords;
    private char[] chars = {};
    private int next;
    private int end;
    private long charsGiven;
    private boolean ranOut;

    /** A parser that stands before the record. One that did not reach the last record's end is replaced. */
    JsonParser begin(RawRecord raw) throws IOException {
        chars = raw.chars;
        next = raw.start;
        end = raw.end;
        while (end > next && " \t\r\n".indexOf(chars[end - 1]) >= 0) {
            end--;
        }
        if (parser == null || !isBetweenRecords) {
            parser = JSON.createParser(this);
            charsGiven = 0;
        }
        isBetweenRecords = false;
        ranOut = false;
        return parser;
    }

    /** How far in the record's array the parser has come. */
    int offset() {
        return next
                - (int) (charsGiven
                        - Objects.requireNonNull(parser).currentLocation().getCharOffset());
    }

    /** Called after a whole value. Returns whether that was all of the record. */
    boolean finish() {
        isBetweenRecords = offset() == end;
        return isBetweenRecords;
    }

    @Override
    public int read(char[] into, int offset, int room) {
        int count = Math.min(room, end - next);
        System.arraycopy(chars, next, into, offset, count);
        next += count;
        charsGiven += count;
        ranOut = count == 0;
        return ranOut ? -1 : count;
    }

    /** Whether the parser has asked for more than the record has. */
    boolean ranOut() {
        return ranOut;
    }

    @Override
    public void close() {}
}
