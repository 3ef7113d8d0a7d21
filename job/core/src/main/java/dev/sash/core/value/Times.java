package dev.sash.core.value;

/**
 * Times are epoch milliseconds and durations are milliseconds. The bounds here are far enough from
 * those of a long that a time plus or minus a few durations never overflows.
 */
public final class Times {
    /** The first millisecond of the year 0, the earliest time that a record may have. */
    public static final long EARLIEST = -62_167_219_200_000L;

    /** The last millisecond of the year 9999, the latest time that a record may have. */
    public static final long LATEST = 253_402_300_799_999L;

    /** The longest duration that an option or a rule may have: a thousand years. */
    public static final long LONGEST = 365_250 * 86_400_000L;

    /** The duration of a TTL of {@code never}. */
    public static final long FOREVER = Long.MAX_VALUE / 8;

    /** Before every time: the clock at a start. */
    public static final long START = -Long.MAX_VALUE / 4;

    /** After every time, even with {@link #FOREVER} added: the clock once the inputs have ended. */
    public static final long END = Long.MAX_VALUE / 4;

    private Times() {}
}
