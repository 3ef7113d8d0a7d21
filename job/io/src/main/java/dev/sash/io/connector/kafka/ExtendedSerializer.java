package dev.sash.io.connector.kafka;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.FormatVersion;
import dev.sash.stored.StoredFormat;
import java.io.IOException;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.flink.core.io.SimpleVersionedSerialization;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** Stores one of the sink's values, by its own serializer and version, followed by what Sash adds to it. */
record ExtendedSerializer<C, T>(
        SimpleVersionedSerializer<C> delegate,
        Function<T, C> unwrap,
        BiConsumer<T, ByteWriter> writeAddition,
        BiFunction<C, ByteReader, T> readAddition)
        implements SimpleVersionedSerializer<T> {

    @Override
    public int getVersion() {
        return FormatVersion.CURRENT;
    }

    @Override
    public byte[] serialize(T value) throws IOException {
        ByteWriter out = new ByteWriter();
        out.writeBytes(SimpleVersionedSerialization.writeVersionAndSerialize(delegate, unwrap.apply(value)));
        writeAddition.accept(value, out);
        return out.toArray();
    }

    @Override
    public T deserialize(int version, byte[] bytes) throws IOException {
        ByteReader in = new ByteReader(bytes, 0, StoredFormat.requireReadable(version));
        return readAddition.apply(SimpleVersionedSerialization.readVersionAndDeSerialize(delegate, in.readBytes()), in);
    }
}
