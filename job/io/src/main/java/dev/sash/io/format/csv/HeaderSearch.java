package dev.sash.io.format.csv;

import dev.sash.io.format.text.RawRecord;
import dev.sash.io.format.text.TextFormat;
import dev.sash.io.schema.BadRecord;
import dev.sash.io.schema.Field;
import dev.sash.io.schema.Schema;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Looks for the line and the delimiter that give the columns a job needs, and remembers the nearest miss. */
final class HeaderSearch {
    /** A line read as a header. {@code cells} counts empty ones at its end too. */
    record Reading(CsvSplitter splitter, Columns columns, int cells, List<Field> missing, boolean damaged) {}

    private static final int MOST_COLUMNS = 20_000;
    private static final Comparator<Reading> NEAREST = Comparator.<Reading>comparingInt(
                    reading -> reading.missing().size())
            .thenComparingInt(reading -> -reading.columns().width());

    private final Schema schema;
    private final List<Field> required;
    private final List<CsvSplitter> splitters;
    private @Nullable Reading nearest;
    private boolean likeJson;
    private boolean damaged;
    private int lines;

    HeaderSearch(Schema schema, List<Field> fields) {
        this.schema = schema;
        this.required = fields.stream().filter(Field::isRequired).toList();
        Character given = schema.format().delimiter();
        this.splitters = (given == null ? List.of(',', ';', '\t', '|') : List.of(given))
                .stream().map(CsvSplitter::new).toList();
    }

    /** The delimiter that was given, else the comma. */
    CsvSplitter usual() {
        return splitters.get(0);
    }

    /** How many lines have been tried. */
    int lines() {
        return lines;
    }

    /** For input with no header: the first delimiter that splits a line into so many cells, else the usual one. */
    CsvSplitter giving(int width, RawRecord raw) {
        return splitters.stream()
                .filter(splitter -> {
                    Reading reading = read(splitter, raw);
                    return reading != null
                            && (reading.cells() == width || reading.columns().width() == width);
                })
                .findFirst()
                .orElse(usual());
    }

    /** Returns the line as a header, or null if it is none. */
    @Nullable
    Reading offer(RawRecord raw) {
        likeJson |= lines++ == 0 && raw.head().strip().matches("(?s)[\\[{].*");
        damaged |= raw.isDamaged();
        Reading best = splitters.stream()
                .map(splitter -> read(splitter, raw))
                .filter(Objects::nonNull)
                .min(NEAREST)
                .orElse(null);
        if (best == null) {
            return null;
        }
        if (best.missing().isEmpty() && !best.damaged()) {
            best.splitter().split(raw, MOST_COLUMNS); // Takes in the further lines of a name with a line break.
            return best;
        }
        if (nearest == null || NEAREST.compare(best, nearest) < 0) {
            nearest = best;
        }
        return null;
    }

    private @Nullable Reading read(CsvSplitter splitter, RawRecord raw) {
        try {
            List<String> cells = splitter.split(raw, MOST_COLUMNS);
            if (cells.size() > MOST_COLUMNS) {
                return null;
            }
            Columns columns = new Columns(cells);
            return new Reading(splitter, columns, cells.size(), missing(columns), raw.isDamaged());
        } catch (BadRecord e) {
            return null;
        } finally {
            raw.retract();
        }
    }

    List<Field> missing(Columns columns) {
        return required.stream()
                .filter(field -> columns.find(field.name()).length == 0)
                .toList();
    }

    /** Why no line was the header, to follow a file's name. */
    String failure() {
        if (likeJson) {
            return "looks like JSON but is read as CSV: give " + schema.option("format") + " json";
        }
        boolean noneFound = nearest == null || nearest.missing().size() == required.size();
        if ((nearest != null && nearest.damaged()) || (noneFound && damaged)) {
            return TextFormat.notInCharset(schema);
        }
        if (nearest == null) {
            return "has no line that could be a CSV header";
        }
        String advice = "";
        if (nearest.columns().width() == 1) {
            advice = " If they are split in another way, give " + schema.option("delimiter") + ".";
        } else if (noneFound) {
            advice = " If it has no header, name them with " + schema.option("columns") + ".";
        }
        return lacks(nearest.missing(), nearest.columns()) + advice;
    }

    static String lacks(List<Field> missing, Columns columns) {
        return "has no column " + missing.stream().map(Field::toString).collect(Collectors.joining(" or "))
                + ".\nIts columns are: " + columns + ".";
    }
}
