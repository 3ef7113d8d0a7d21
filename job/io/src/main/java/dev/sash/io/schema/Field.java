package dev.sash.io.schema;

import dev.sash.core.text.BadText;
import dev.sash.core.text.Blanks;

/** A field that the job reads, and what the current record holds in it. */
public final class Field {
    /** What kind of value a field has. */
    public enum Kind {
        ABSENT,
        NULL,
        TEXT,
        NUMBER,
        BOOLEAN,
        /** A time that came as one, and needs no format. */
        TIMESTAMP,
        /** A JSON object or array. */
        TREE
    }

    private final String name;
    private final String option;
    private final boolean required;
    private Kind kind = Kind.ABSENT;
    private String text = "";
    private String nullWord = "";
    private long timestamp;
    private int depth;
    private boolean everSeen;

    /**
     * Declares a field.
     *
     * @param option the option that names it
     * @param required whether a file must have it
     */
    public Field(String name, String option, boolean required) {
        this.name = name;
        this.option = option;
        this.required = required;
    }

    public String name() {
        return name;
    }

    String option() {
        return option;
    }

    public boolean isRequired() {
        return required;
    }

    public Kind kind() {
        return kind;
    }

    /** A text itself, any other value as JSON spells it, and nothing for null or no value. */
    public String text() {
        return kind == Kind.TIMESTAMP ? Long.toString(timestamp) : text;
    }

    /** In epoch milliseconds. */
    public long timestamp() {
        return timestamp;
    }

    public boolean isEmpty() {
        return kind != Kind.TIMESTAMP
                && (text.isEmpty()
                        || (Blanks.isBlank(text.charAt(0)) && Blanks.strip(text).isEmpty()));
    }

    /** As {@link #text}, but a CSV word for null is itself. */
    public String asWritten() {
        return kind == Kind.NULL ? nullWord : text();
    }

    /** How deep in a JSON record the value stood. */
    public int depth() {
        return depth;
    }

    public boolean wasEverSeen() {
        return everSeen;
    }

    public void set(Kind kind, String text, int depth) {
        this.kind = kind;
        this.text = text;
        this.depth = depth;
        everSeen = true;
    }

    public void setTimestamp(long epochMillis) {
        set(Kind.TIMESTAMP, "", 0);
        timestamp = epochMillis;
    }

    public void setNull(String word) {
        set(Kind.NULL, "", 0);
        nullWord = word;
    }

    public void clear() {
        kind = Kind.ABSENT;
        text = "";
    }

    @Override
    public String toString() {
        return BadText.quote(name) + " (" + option + ")";
    }
}
