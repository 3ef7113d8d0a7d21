package dev.sash.io.schema;

import static java.util.stream.Collectors.joining;

import dev.sash.core.text.Accents;
import dev.sash.core.text.BadText;
import dev.sash.core.text.Blanks;
import java.util.Collection;
import java.util.Locale;

/** Compares and shows the names of fields. */
public final class FieldNames {
    public static final int MOST_SHOWN = 30;

    private FieldNames() {}

    /** A name without its case and word breaks. */
    public static String fold(String name) {
        return Blanks.squeeze(Accents.composed(name))
                .toLowerCase(Locale.ROOT)
                .replace(" ", "")
                .replace("_", "")
                .replace("-", "");
    }

    /** Whether a dotted path is the other one or lies below it. */
    public static boolean isWithin(String path, String other) {
        return path.startsWith(other) && (path.length() == other.length() || path.charAt(other.length()) == '.');
    }

    /** The names as a message lists them. */
    public static String quoted(Collection<String> names) {
        return names.stream().limit(MOST_SHOWN).map(BadText::quote).collect(joining(", "))
                + (names.size() > MOST_SHOWN ? ", ..." : "");
    }
}
