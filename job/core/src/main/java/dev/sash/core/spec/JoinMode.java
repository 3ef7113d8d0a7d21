package dev.sash.core.spec;

/** The values of {@code --join-mode}: which rows a join writes. */
public enum JoinMode {
    INNER(true, false, false, ""),
    LEFT(true, true, false, ""),
    RIGHT(true, false, true, ""),
    FULL(true, true, true, ""),
    ANTI(false, true, false, "only left records with no partner"),
    ASOF(false, true, false, "in an interval-join, each left record once, with the latest right record in bounds");

    private final boolean pairs;
    private final boolean unmatchedLeft;
    private final boolean unmatchedRight;
    private final String help;

    JoinMode(boolean pairs, boolean unmatchedLeft, boolean unmatchedRight, String help) {
        this.pairs = pairs;
        this.unmatchedLeft = unmatchedLeft;
        this.unmatchedRight = unmatchedRight;
        this.help = help;
    }

    /** Whether every matching pair is a row. */
    public boolean writesPairs() {
        return pairs;
    }

    public boolean writesUnmatched(boolean leftSide) {
        return leftSide ? unmatchedLeft : unmatchedRight;
    }

    /** Empty for a mode that means what it does in SQL. */
    public String help() {
        return help;
    }
}
