package dev.sash.io.format.csv;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.record.Reason;
import dev.sash.core.spec.UsageException;
import dev.sash.io.format.csv.HeaderSearch.Reading;
import dev.sash.io.format.json.JsonObjects;
import dev.sash.io.format.text.RawRecord;
import dev.sash.io.format.text.TextSyntax;
import dev.sash.io.schema.Ambiguity;
import dev.sash.io.schema.BadRecord;
import dev.sash.io.schema.Field;
import dev.sash.io.schema.Fields;
import dev.sash.io.schema.Framing;
import dev.sash.io.schema.Schema;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads fields from CSV rows. A file has a header unless its columns are given, a socket's first
 * line may be one, and on Kafka, where reading may begin anywhere, the columns never change.
 */
final class CsvSyntax implements TextSyntax {
    static final int MAX_TITLE_LINES = 100;

    private static final int NO_COLUMN = Integer.MAX_VALUE;

    private final Schema schema;
    private final String source;
    private final boolean inFile;
    private final Field[] fields;
    private final int[] positions;
    private final String[] nullWords;
    private final Set<Ambiguity> ambiguities;
    private final HeaderSearch search;

    private boolean settled;
    private CsvSplitter splitter;
    private Columns columns;
    private JsonObjects objects = new JsonObjects(List.of());
    private int widest;
    private boolean hadRow;
    private List<String> cells = List.of();

    /** The source is a file's name, for messages. */
    CsvSyntax(Fields read, String source) {
        List<Field> fields = read.inValue();
        this.schema = read.schema;
        this.source = source;
        this.inFile = schema.framing() == Framing.FILE;
        this.fields = fields.toArray(Field[]::new);
        this.positions = new int[fields.size()];
        this.nullWords = schema.format().nullWords().toArray(String[]::new);
        this.ambiguities = read.ambiguities;
        this.search = new HeaderSearch(schema, fields);
        this.splitter = search.usual();
        this.columns = new Columns(schema.columns());
    }

    @Override
    public boolean read(RawRecord raw) {
        if (!settled && !settle(raw)) {
            return false;
        }
        cells = splitter.split(raw, widest);
        int filled = cells.size();
        while (filled > 0 && cells.get(filled - 1).isEmpty()) {
            filled--;
        }
        if (filled == 0 || columns.areRepeatedBy(cells)) {
            return false;
        }
        checkWidth(raw, filled);
        for (int i = 0; i < fields.length; i++) {
            if (positions[i] >= cells.size()) {
                fields[i].clear();
            } else if (readsAsNull(positions[i])) {
                fields[i].setNull(cells.get(positions[i]));
            } else {
                fields[i].set(Field.Kind.TEXT, cells.get(positions[i]), 0);
            }
        }
        return true;
    }

    @Override
    public Utf8 json() {
        return objects.ofTexts(cells, this::readsAsNull);
    }

    @Override
    public Map<String, String> unread() {
        Map<String, String> values = new LinkedHashMap<>();
        for (int cell = 0; cell < Math.min(cells.size(), columns.width()); cell++) {
            if (!isRead(cell) && !cells.get(cell).isEmpty() && !isNullWord(cell)) {
                values.put(columns.names().get(cell), cells.get(cell));
            }
        }
        return values;
    }

    private boolean isRead(int cell) {
        return Arrays.stream(positions).anyMatch(position -> position == cell);
    }

    private boolean readsAsNull(int cell) {
        if (!isNullWord(cell)) {
            return false;
        }
        ambiguities.add(Ambiguity.NULL_WORD);
        return true;
    }

    private boolean isNullWord(int cell) {
        String text = cells.get(cell);
        for (String word : nullWords) {
            if (word.length() == text.length() && word.equals(text)) {
                return !splitter.wasQuoted(cell);
            }
        }
        return false;
    }

    @Override
    public String lacks(Field field) {
        if (columns.find(field.name()).length == 0) {
            return "the columns " + columns + " have no " + field + ": name them with " + schema.option("columns");
        }
        return "the row ends before " + field + ", with " + cells.size() + " of the columns " + columns
                + (cells.size() == 1 ? ": see " + schema.option("delimiter") + " and " + schema.option("format") : "");
    }

    @Override
    public boolean pointMayGroup() {
        return splitter.delimiter() == ';';
    }

    @Override
    public List<String> columns() {
        return settled ? columns.names() : List.of();
    }

    /** Refuses a file that has had lines, but no header. */
    @Override
    public void finish() {
        if (!settled && search.lines() > 0) {
            throw new UsageException(source + " " + search.failure());
        }
    }

    /** An empty cell too many may be a value's own delimiter, so in a file the first row says if it is usual. */
    private void checkWidth(RawRecord raw, int filled) {
        boolean fits = filled <= columns.width();
        if (raw.isExtended() && (!fits || cells.size() < columns.width())) {
            raw.retract(); // A stray quote on a later line closed it, and the rows between are good.
            throw new BadRecord(Reason.MALFORMED, CsvSplitter.UNCLOSED);
        }
        if (fits && (!hadRow || !inFile)) {
            widest = Math.max(widest, cells.size());
        }
        hadRow = true;
        if (!fits || cells.size() > widest) {
            raw.retract();
            throw new BadRecord(
                    Reason.MALFORMED,
                    "the row has " + cells.size() + " cells for the " + columns.width() + " columns " + columns
                            + ": a value with a delimiter in it needs quotes"
                            + (inFile ? "" : ", and other columns need " + schema.option("columns")));
        }
    }

    /** Returns whether the line is a row, and neither a title nor the header. */
    private boolean settle(RawRecord raw) {
        boolean named = !schema.format().columns().isEmpty();
        if (!named && schema.framing() != Framing.MESSAGES) {
            Reading header = search.offer(raw);
            if (header != null) {
                use(header.splitter(), header.columns(), header.cells());
                return false;
            }
            if (inFile) {
                if (search.lines() > MAX_TITLE_LINES) {
                    finish();
                }
                return false;
            }
        }
        if (inFile && !search.missing(columns).isEmpty()) {
            throw new UsageException(
                    schema.option("columns") + " " + HeaderSearch.lacks(search.missing(columns), columns));
        }
        use(inFile ? search.giving(columns.width(), raw) : search.usual(), columns, columns.width());
        return true;
    }

    private void use(CsvSplitter chosen, Columns found, int headerCells) {
        splitter = chosen;
        columns = found;
        widest = headerCells;
        objects = new JsonObjects(found.names());
        for (int i = 0; i < fields.length; i++) {
            int[] matches = found.find(fields[i].name());
            if (matches.length > 1) {
                throw new UsageException(source + " has " + matches.length + " columns that could be " + fields[i]
                        + ": rename all but one.");
            }
            positions[i] = matches.length == 0 ? NO_COLUMN : matches[0];
        }
        settled = true;
    }
}
