package dev.sash.io.format.csv;

import dev.sash.core.text.Blanks;
import dev.sash.io.format.TextBuffer;
import java.util.List;
import java.util.regex.Pattern;

/** Writes users' text as CSV cells that a spreadsheet never runs as formulas. */
public final class CsvText {
    /** With their full-width forms, which Excel also takes. */
    private static final String FORMULA_STARTS = "=+-@\uFF1D\uFF0B\uFF0D\uFF20";

    private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-\\d++(?:[.,]\\d++)?(?:[eE][+-]?\\d++)?");

    private CsvText() {}

    static void putAll(List<String> cells, TextBuffer out) {
        for (int i = 0; i < cells.size(); i++) {
            if (i > 0) {
                out.put(',');
            }
            put(cells.get(i), out);
        }
    }

    static void put(String text, TextBuffer out) {
        String safe = isFormula(text) ? "'" + text : text;
        out.put(needsQuotes(safe) ? '"' + safe.replace("\"", "\"\"") + '"' : safe);
    }

    private static boolean isFormula(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!Blanks.isBlank(c)) {
                return FORMULA_STARTS.indexOf(c) >= 0
                        && !NEGATIVE_NUMBER.matcher(text).matches();
            }
        }
        return false;
    }

    /** Semicolons and tabs count too: where a spreadsheet splits at them, what follows could be a formula. */
    private static boolean needsQuotes(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == ',' || c == '"' || c == ';' || c < ' ') {
                return true;
            }
        }
        return text.startsWith(" ") || text.endsWith(" ");
    }
}
