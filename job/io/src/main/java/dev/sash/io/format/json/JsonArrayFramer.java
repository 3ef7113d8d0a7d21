package dev.sash.io.format.json;

import static dev.sash.io.format.text.FileText.END_OF_FILE;

import dev.sash.core.record.Reason;
import dev.sash.io.format.text.FileText;
import dev.sash.io.format.text.RawRecord;
import dev.sash.io.schema.BadRecord;

/**
 * Finds the elements of a file's JSON array by their brackets. A parser would give up at the first
 * bad one; this way each is parsed alone, and the rest of the file is still read.
 */
final class JsonArrayFramer {
    private static final int FARTHEST_LOOK = 4096;

    private final FileText text;
    private boolean inArray;

    JsonArrayFramer(FileText text) {
        this.text = text;
    }

    /** Whether the file begins with an array that may hold records. Consumes nothing. */
    static boolean opensArray(FileText text) {
        text.begin();
        boolean bracket = afterBlanks(text) == '[';
        if (bracket) {
            text.take();
        }
        boolean opens = bracket && afterBlanks(text) != '[';
        text.rewind();
        return opens;
    }

    private static int afterBlanks(FileText text) {
        while (text.length() < FARTHEST_LOOK && text.peek() != END_OF_FILE && text.peek() <= ' ') {
            text.take();
        }
        return text.peek();
    }

    /** Makes the next element the record. Returns false at the end of the file. */
    boolean next() {
        for (text.begin(); text.peek() != END_OF_FILE; text.begin()) {
            int c = text.peek();
            if (c == (inArray ? ']' : '[')) {
                inArray = !inArray;
            } else if (c > ' ' && c != ',') {
                takeElement();
                return true;
            }
            text.take();
        }
        if (inArray) {
            inArray = false;
            throw new BadRecord(Reason.MALFORMED, "the file ends before its array is closed");
        }
        return false;
    }

    private void takeElement() {
        long objects = 0; // A bit for each of the innermost open brackets: set for a brace.
        long depth = 0;
        int previous = ':';
        for (int c = text.peek(); c != END_OF_FILE; c = text.peek()) {
            boolean afterScalar = depth == 0 && text.length() > 0 && (c == ',' || c == ']' || c == '{');
            boolean afterCutOffObject = c == '{' && (objects & 1) == 1 && previous != ':';
            if (afterScalar || afterCutOffObject) {
                return;
            }
            text.take();
            switch (c) {
                case '"' -> takeString();
                case '{', '[' -> {
                    objects = objects << 1 | (c == '{' ? 1 : 0);
                    depth++;
                }
                case '}', ']' -> {
                    objects >>>= 1;
                    if (--depth <= 0) {
                        return;
                    }
                }
                default -> {}
            }
            previous = c > ' ' ? c : previous;
        }
        inArray = false; // The element's own reject tells of the end.
    }

    /** JSON has no line end within a string, so one that is left open ends there. */
    private void takeString() {
        boolean escaped = false;
        for (int c = text.peek(); c != END_OF_FILE && !RawRecord.isLineEnd((char) c); c = text.peek()) {
            text.take();
            if (c == '"' && !escaped) {
                return;
            }
            escaped = c == '\\' && !escaped;
        }
    }
}
