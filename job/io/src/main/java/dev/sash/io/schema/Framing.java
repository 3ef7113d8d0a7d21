package dev.sash.io.schema;

/** How an input's records are delimited, which is all that decoding knows of its connector. */
public enum Framing {
    /** A whole file, which is checked before the job starts. CSV needs a header. */
    FILE("csv"),
    /** A stream of lines, of which the first may be a header. */
    LINES("csv"),
    /** A stream of messages, each with a key and a timestamp. Reading may begin anywhere, so there is no header. */
    MESSAGES("json");

    private final String defaultFormat;

    Framing(String defaultFormat) {
        this.defaultFormat = defaultFormat;
    }

    /** Unless an option or a file's extension names another. */
    public String defaultFormat() {
        return defaultFormat;
    }

    public boolean isStream() {
        return this != FILE;
    }
}
