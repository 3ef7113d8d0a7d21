package dev.sash.core.state;

import dev.sash.core.value.Times;

/** A key has up to three sequences of records. Each pipeline gives them its own meaning. */
public enum Series {
    FIRST(0),
    SECOND(1),
    THIRD(2);

    /** The result of a search forwards that finds no record. It is after every time, and as a timer's time it is none. */
    public static final long NO_NEXT = Store.NO_TIMER;

    /** The result of a search backwards that finds no record. It is before every time. */
    public static final long NO_PREVIOUS = Times.START;

    static final Series[] ALL = values();

    /** How the changelog names it. */
    final int code;

    Series(int code) {
        this.code = code;
    }
}
