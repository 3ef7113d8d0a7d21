package dev.sash.core.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** A text that is only stored and written out, and so stays encoded. */
public final class Utf8 extends ByteSlice {
    public static final Utf8 EMPTY = of("");

    public Utf8(byte[] array, int offset, int length) {
        super(array, offset, length);
    }

    public static Utf8 of(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return new Utf8(bytes, 0, bytes.length);
    }

    public static @Nullable Utf8 ofNullable(@Nullable String text) {
        return text == null ? null : of(text);
    }

    @Override
    public String toString() {
        return new String(array(), offset(), length(), UTF_8);
    }
}
