package dev.sash.core.bytes;

/** Writes a value as bytes and reads it back. Codecs hold no state. */
public interface Codec<T> {
    void write(T value, ByteWriter out);

    T read(ByteReader in);

    default byte[] toBytes(T value) {
        ByteWriter out = new ByteWriter();
        write(value, out);
        return out.toArray();
    }

    default T fromBytes(int version, byte[] bytes) {
        return read(new ByteReader(bytes, 0, version));
    }
}
