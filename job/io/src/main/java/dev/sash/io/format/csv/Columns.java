package dev.sash.io.format.csv;

import dev.sash.core.text.Blanks;
import dev.sash.io.schema.FieldNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The names of a CSV input's columns. */
public final class Columns {
    private static final int MOST_SHOWN = 160;

    private final List<String> written;
    private final List<String> folded;
    private final List<String> distinct = new ArrayList<>();

    /** Empty names at the end are a trailing delimiter, not columns. */
    Columns(List<String> header) {
        int width = header.size();
        while (width > 0 && header.get(width - 1).isBlank()) {
            width--;
        }
        written = header.subList(0, width).stream().map(Blanks::strip).toList();
        folded = written.stream().map(FieldNames::fold).toList();
        Set<String> taken = new HashSet<>();
        for (int i = 0; i < width; i++) {
            String name = written.get(i).isEmpty() ? "column_" + (i + 1) : written.get(i);
            while (!taken.add(name)) {
                name += "_" + (i + 1);
            }
            distinct.add(name);
        }
    }

    /** A name for each column, none of them empty or repeated. */
    List<String> names() {
        return distinct;
    }

    int width() {
        return written.size();
    }

    /** The columns with this very name or, failing that, with one that differs only in case and word breaks. */
    int[] find(String name) {
        int[] exact = indexes(written, name);
        return exact.length > 0 ? exact : indexes(folded, FieldNames.fold(name));
    }

    /** Whether a row only repeats the names, as where files were put end to end. */
    boolean areRepeatedBy(List<String> cells) {
        if (cells.size() < width()) {
            return false;
        }
        for (int i = width() - 1; i >= 0; i--) {
            if (!cells.get(i).equalsIgnoreCase(written.get(i))) {
                return false;
            }
        }
        return true;
    }

    private static int[] indexes(List<String> names, String name) {
        return IntStream.range(0, names.size())
                .filter(i -> names.get(i).equals(name))
                .toArray();
    }

    @Override
    public String toString() {
        String all = Blanks.squeeze(String.join(", ", written));
        return all.length() > MOST_SHOWN ? all.substring(0, MOST_SHOWN) + "..." : all;
    }
}
