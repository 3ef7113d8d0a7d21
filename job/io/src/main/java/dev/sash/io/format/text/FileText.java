package dev.sash.io.format.text;

import static dev.sash.io.schema.BadRecord.MAX_BYTES;

import dev.sash.core.record.Origin;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Arrays;

/** A window that moves over a file's text and holds one record. Of an overlong record it keeps only the start. */
public final class FileText extends RawRecord {
    public static final int END_OF_FILE = -1;

    private static final int FIRST_CAPACITY = 1 << 16;
    /** With room for a line end, so that nothing is dropped that {@link #retract} may give back. */
    private static final int MOST_HELD = MAX_BYTES + 4;

    private final Reader reader;
    private int limit;
    private long firstLine = 1;
    private long lastLine = 1;
    private int firstLineLength;
    private boolean cut;

    FileText(Reader reader) {
        super(new char[FIRST_CAPACITY]);
        this.reader = reader;
        end = 0;
    }

    /** The line on which the record begins. */
    long firstLine() {
        return firstLine;
    }

    long lastLine() {
        return lastLine;
    }

    /** Begins an empty record where the last one ended. */
    public void begin() {
        start = end;
        cut = false;
        if (peek() == BYTE_ORDER_MARK) {
            start = ++end;
        }
        firstLine = lastLine;
    }

    /** The character after the record, or {@link #END_OF_FILE}. */
    public int peek() {
        return end < limit || fill() ? chars[end] : END_OF_FILE;
    }

    /** Adds the character that {@link #peek} showed to the record. CRLF counts as one. */
    public void take() {
        char c = chars[end++];
        if (isLineEnd(c)) {
            lastLine++;
            if (c == '\r' && peek() == '\n') {
                end++;
            }
        }
    }

    /** Gives back all of the record, so that it is read again. */
    public void rewind() {
        end = start;
        lastLine = firstLine;
    }

    /** Makes the next line that is not empty the record. Returns false at the end of the file. */
    public boolean nextLine() {
        for (begin(); peek() != END_OF_FILE && isLineEnd(chars[end]); begin()) {
            take();
        }
        if (peek() == END_OF_FILE) {
            return false;
        }
        takeLine(Integer.MAX_VALUE);
        firstLineLength = length();
        return true;
    }

    @Override
    public boolean extend() {
        if (length() > MAX_BYTES || peek() == END_OF_FILE) {
            return false;
        }
        take();
        takeLine(MAX_BYTES);
        return length() <= MAX_BYTES;
    }

    @Override
    public boolean isExtended() {
        return lastLine > firstLine;
    }

    @Override
    public void retract() {
        end = start + firstLineLength;
        lastLine = firstLine;
    }

    @Override
    boolean isOversized() {
        return cut || super.isOversized();
    }

    private void takeLine(int longest) {
        do {
            int at = end;
            while (at < limit && !isLineEnd(chars[at])) {
                at++;
            }
            end = at;
        } while (end == limit && length() <= longest && fill());
    }

    private boolean fill() {
        if (length() > MOST_HELD) {
            cut = true;
            end = start + Origin.HEAD_BYTES;
        }
        if (start > 0) {
            System.arraycopy(chars, start, chars, 0, length());
            end -= start;
            start = 0;
        }
        if (end > chars.length / 2) {
            chars = Arrays.copyOf(chars, chars.length * 2);
        }
        try {
            limit = end + Math.max(0, reader.read(chars, end, chars.length - end));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return limit > end;
    }
}
