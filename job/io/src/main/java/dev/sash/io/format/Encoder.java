package dev.sash.io.format;

/** Writes values as UTF-8 text, one record each. One thread at a time may use it. */
public abstract class Encoder<T> {
    private final TextBuffer scratch = new TextBuffer();

    protected Encoder() {}

    /** What a file begins with, line end included. Empty for JSON. */
    public byte[] header() {
        return new byte[0];
    }

    /** Appends a value, with no line end. */
    public abstract void encode(T value, TextBuffer out);

    public final void encodeLine(T value, TextBuffer out) {
        encode(value, out);
        out.put('\n');
    }

    /** A value alone, with no line end. */
    public final byte[] toBytes(T value) {
        scratch.clear();
        encode(value, scratch);
        return scratch.toArray();
    }
}
