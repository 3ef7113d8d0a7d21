package dev.sash.io.source;

import dev.sash.core.bytes.Codec;
import dev.sash.core.bytes.FormatVersion;
import dev.sash.stored.StoredFormat;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** A codec as Flink's sources store it. */
record Versioned<T>(Codec<T> codec) implements SimpleVersionedSerializer<T> {
    @Override
    public int getVersion() {
        return FormatVersion.CURRENT;
    }

    @Override
    public byte[] serialize(T value) {
        return codec.toBytes(value);
    }

    @Override
    public T deserialize(int version, byte[] bytes) {
        return codec.fromBytes(StoredFormat.requireReadable(version), bytes);
    }
}
