package dev.sash.core.bytes;

/**
 * The version of all stored forms. Writers write {@link #CURRENT}. A reader of a form that has changed branches on
 * {@link ByteReader#version}, which comes from Flink's serializer snapshot or else from a tag on the value itself.
 *
 * <p>The tag is the two bytes {@code 0x80 | version, 0}. Version 1 wrote no tag, and began every such value with a
 * count in its shortest form, which never ends in a zero byte.
 */
public final class FormatVersion {
    public static final int CURRENT = 2;

    private static final int TAG_BYTES = 2;
    private static final int MORE = 0x80;

    private FormatVersion() {}

    /** What has been written, behind a tag. For values that are stored as plain bytes and read lazily. */
    public static byte[] tagged(ByteWriter value) {
        byte[] stored = new byte[TAG_BYTES + value.size()];
        stored[0] = (byte) (MORE | CURRENT);
        System.arraycopy(value.array(), 0, stored, TAG_BYTES, value.size());
        return stored;
    }

    public static <T> byte[] tagged(Codec<T> codec, T value) {
        ByteWriter out = new ByteWriter();
        codec.write(value, out);
        return tagged(out);
    }

    /** A reader of a value that was stored by {@link #tagged}, or by version 1. */
    public static ByteReader open(byte[] stored) {
        boolean hasTag = stored.length >= TAG_BYTES && stored[0] < 0 && stored[1] == 0;
        return hasTag ? new ByteReader(stored, TAG_BYTES, stored[0] & (MORE - 1)) : new ByteReader(stored, 0, 1);
    }
}
