package dev.sash.core.state;

/** A key has up to three sequences of records. Each pipeline gives them its own meaning. */
public enum Series {
    FIRST(0),
    SECOND(1),
    THIRD(2);

    static final Series[] ALL = values();

    /** How the changelog names it. */
    final int code;

    Series(int code) {
        this.code = code;
    }
}
