package dev.sash.core.text;

/** ASCII digits, since {@link Character#isDigit} takes those of every script. */
final class Digits {
    private Digits() {}

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
