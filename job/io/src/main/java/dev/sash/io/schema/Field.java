package dev.sash.io.schema;

import dev.sash.core.text.BadText;

/** A field that the job reads, and what the current record holds in it. */
final class Field {
    /** What kind of value a field has. */
    enum Kind {
        ABSENT,
        NULL,
        TEXT,
        NUMBER,
        BOOLEAN,
        /** A JSON object or array. */
        TREE
    }

    private final String name;
    private final String option;
    private final boolean required;
    private Kind kind = Kind.ABSENT;
    private String text = "";
    private String nullWord = "";
    private int depth;
    private boolean everSeen;

    /**
     * Declares a field.
     *
     * @param option the option that names it
     * @param required whether a file must have it
     */
    Field(String name, String option, boolean required) {
        this.name = name;
        this.option = option;
        this.required = required;
    }

    String name() {
        return name;
    }

    String option() {
        return option;
    }

    boolean isRequired() {
        return required;
    }

    Kind kind() {
        return kind;
    }

    /** A text itself, any other value as JSON spells it, and nothing for null or no value. */
    String text() {
        return text;
    }

    /** As {@link #text}, but a CSV word for null is itself. */
    String asWritten() {
        return kind == Kind.NULL ? nullWord : text;
    }

    /** How deep in a JSON record the value stood. */
    int depth() {
        return depth;
    }

    boolean wasEverSeen() {
        return everSeen;
    }

    void set(Kind kind, String text, int depth) {
        this.kind = kind;
        this.text = text;
        this.depth = depth;
        everSeen = true;
    }

    void setNull(String word) {
        set(Kind.NULL, "", 0);
        nullWord = word;
    }

    void clear() {
        kind = Kind.ABSENT;
        text = "";
    }

    @Override
    public String toString() {
        return BadText.quote(name) + " (" + option + ")";
    }
}
