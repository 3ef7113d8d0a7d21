package dev.sash.io.format.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.sash.core.record.Reason;
import dev.sash.core.text.Blanks;
import dev.sash.io.format.text.RawRecord;
import dev.sash.io.schema.BadRecord;
import java.io.Reader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits a record into cells. A line with no quote is cut at its delimiters. Any other goes to
 * FastCSV, which is fed a line at a time: so a quote that is never closed costs that line alone.
 */
final class CsvSplitter {
    /** The delimiter that stands for runs of spaces and tabs. */
    static final char BLANKS = ' ';

    static final String UNCLOSED = "a quote is not closed";

    private final char delimiter;
    private final List<String> cells = new ArrayList<>();
    private final BitSet quotedCells = new BitSet();
    private final LineReader lines = new LineReader();
    private @Nullable Iterator<List<String>> parser;

    CsvSplitter(char delimiter) {
        this.delimiter = delimiter;
    }

    char delimiter() {
        return delimiter;
    }

    /**
     * Returns the cells, in a list that the next call overwrites. Blanks outside quotes are dropped.
     *
     * @param widest the most cells that a good record has. Past it, no further line is taken in
     */
    List<String> split(RawRecord raw, int widest) {
        cells.clear();
        quotedCells.clear();
        char[] chars = raw.chars;
        int from = raw.start;
        for (int i = from; i < raw.end; i++) {
            char c = chars[i];
            if (c == delimiter) {
                addBare(chars, from, i);
                from = i + 1;
            } else if (c <= '"' && (c == '"' || RawRecord.isLineEnd(c) || isTabAmongBlanks(c))) {
                return parse(raw, widest);
            }
        }
        addBare(chars, from, raw.end);
        return cells;
    }

    /** Whether a cell of the last record stood in quotes. */
    boolean wasQuoted(int cell) {
        return quotedCells.get(cell);
    }

    private boolean isTabAmongBlanks(char c) {
        return c == '\t' && delimiter == BLANKS;
    }

    private void addBare(char[] chars, int from, int to) {
        String cell = Blanks.strip(new String(chars, from, to - from));
        if (delimiter != BLANKS || !cell.isEmpty()) {
            cells.add(cell);
        }
    }

    private List<String> parse(RawRecord raw, int widest) {
        cells.clear();
        lines.begin(raw, widest);
        if (parser == null) {
            parser = CsvReader.builder()
                    .fieldSeparator(delimiter)
                    .commentCharacter('\0')
                    .trimWhitespacesAroundQuotes(true)
                    .skipEmptyLines(false)
                    .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .build(new Collector(), lines)
                    .iterator();
        }
        boolean parsed;
        try {
            parser.next();
            parsed = !lines.leftOpen;
        } catch (CsvParseException e) {
            parsed = false;
        }
        if (!parsed) {
            parser = null;
            raw.retract();
            throw new BadRecord(
                    Reason.MALFORMED,
                    lines.inLaterLine ? UNCLOSED : "text follows a closing quote (write \"\" within quotes)");
        }
        if (lines.fed < raw.length()) {
            throw new BadRecord(Reason.MALFORMED, "the record holds more than one row");
        }
        return cells;
    }

    private final class Collector extends AbstractBaseCsvCallbackHandler<List<String>> {
        @Override
        protected void handleField(int index, char[] chars, int from, int length, boolean quoted) {
            if (quoted) {
                quotedCells.set(cells.size());
                cells.add(new String(chars, from, length));
            } else {
                addBare(chars, from, from + length);
            }
        }

        @Override
        protected List<String> buildRecord() {
            return cells;
        }
    }

    /** Hands over one line at most, ending in LF. The parser asks for another only from within quotes. */
    private final class LineReader extends Reader {
        private RawRecord raw = new RawRecord(new char[0]);
        private int widest;
        private int fed;
        private boolean atLineEnd;
        private boolean inQuotes;
        private boolean inLaterLine;
        private boolean leftOpen;

        void begin(RawRecord record, int mostCells) {
            raw = record;
            widest = mostCells;
            fed = 0;
            atLineEnd = false;
            inQuotes = false;
            inLaterLine = false;
            leftOpen = false;
        }

        @Override
        public int read(char[] into, int offset, int room) {
            if (atLineEnd && !passLineEnd()) {
                leftOpen = true;
                return -1;
            }
            int count = 0;
            for (; count < room && !atLineEnd; count++) {
                char c = fed < raw.length() ? raw.chars[raw.start + fed] : '\n';
                atLineEnd = RawRecord.isLineEnd(c);
                inQuotes ^= c == '"';
                into[offset + count] = atLineEnd ? '\n' : isTabAmongBlanks(c) && !inQuotes ? BLANKS : c;
                fed += atLineEnd ? 0 : 1;
            }
            return count;
        }

        /** Returns false if the record can have no further line. */
        private boolean passLineEnd() {
            inLaterLine = true;
            if (cells.size() >= widest || (fed == raw.length() && !raw.extend())) {
                return false;
            }
            int at = raw.start + fed;
            fed += raw.chars[at] == '\r' && at + 1 < raw.end && raw.chars[at + 1] == '\n' ? 2 : 1;
            atLineEnd = false;
            return true;
        }

        @Override
        public void close() {}
    }
}
