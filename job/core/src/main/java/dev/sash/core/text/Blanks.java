package dev.sash.core.text;

import java.util.regex.Pattern;

/** White space as spreadsheets and word processors write it, which includes the spaces that do not break. */
public final class Blanks {
    /** The characters of {@link #isBlank}, for a regular expression. */
    static final String REGEX = "[\\x00-\\x20\\p{Z}]";

    private static final Pattern RUN = Pattern.compile(REGEX + "+");

    private Blanks() {}

    public static boolean isBlank(char c) {
        return c <= ' ' || (c >= '\u00A0' && Character.isSpaceChar(c));
    }

    /** The text without the blanks around it. */
    public static String strip(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && isBlank(text.charAt(from))) {
            from++;
        }
        while (from < to && isBlank(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    /** The stripped text, with one plain space for each run of blanks. */
    public static String squeeze(String text) {
        return RUN.matcher(strip(text)).replaceAll(" ");
    }
}
