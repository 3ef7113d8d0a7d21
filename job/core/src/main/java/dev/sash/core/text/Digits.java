package dev.sash.core.text;

/** ASCII digits, since {@link Character#isDigit} takes those of every script. */
final class Digits {
    private Digits() {}

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** Where the run of digits that begins at {@code from} ends. */
    static int end(String text, int from) {
        int at = from;
        while (at < text.length() && isDigit(text.charAt(at))) {
            at++;
        }
        return at;
    }
}
