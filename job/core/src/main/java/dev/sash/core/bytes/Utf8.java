package dev.sash.core.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A text that is only stored and written out, and so stays encoded. It is a view of bytes that nobody changes. */
public final class Utf8 {
    public static final Utf8 EMPTY = of("");

    private final byte[] array;
    private final int offset;
    private final int length;

    public Utf8(byte[] array, int offset, int length) {
        this.array = array;
        this.offset = offset;
        this.length = length;
    }

    public static Utf8 of(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return new Utf8(bytes, 0, bytes.length);
    }

    public static @Nullable Utf8 ofNullable(@Nullable String text) {
        return text == null ? null : of(text);
    }

    public byte[] array() {
        return array;
    }

    public int offset() {
        return offset;
    }

    /** In bytes. */
    public int length() {
        return length;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Utf8 that
                && Arrays.equals(array, offset, offset + length, that.array, that.offset, that.offset + that.length);
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        return new String(array, offset, length, UTF_8);
    }
}
