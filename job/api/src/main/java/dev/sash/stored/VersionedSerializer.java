package dev.sash.stored;

import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.Codec;
import dev.sash.core.bytes.StoredCodec;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.util.InstantiationUtil;
import org.jspecify.annotations.Nullable;

/** Serializes immutable values by their {@link Codec}. Only the values of a {@link StoredCodec} can be kept in state. */
public final class VersionedSerializer<T> extends TypeSerializer<T> {
    private static final long serialVersionUID = 1L;

    private final Class<?> codecClass;
    private final int version;
    private transient @Nullable Codec<T> codec;
    private transient @Nullable ByteWriter scratch;

    /** One of an earlier version only reads. */
    public VersionedSerializer(Class<?> codecClass, int version) {
        this.codecClass = codecClass;
        this.version = version;
    }

    @SuppressWarnings("unchecked") // CodecType's constructor ties the class to T.
    private Codec<T> codec() {
        if (codec == null) {
            codec = (Codec<T>) InstantiationUtil.instantiate(codecClass);
        }
        return codec;
    }

    @Override
    public void serialize(T value, DataOutputView target) throws IOException {
        if (scratch == null) {
            scratch = new ByteWriter();
        }
        ByteWriter bytes = scratch;
        bytes.clear();
        codec().write(value, bytes);
        target.writeInt(bytes.size());
        target.write(bytes.array(), 0, bytes.size());
    }

    @Override
    public T deserialize(DataInputView source) throws IOException {
        byte[] bytes = new byte[source.readInt()];
        source.readFully(bytes);
        return codec().fromBytes(version, bytes);
    }

    @Override
    public T deserialize(T reuse, DataInputView source) throws IOException {
        return deserialize(source);
    }

    @Override
    public void copy(DataInputView source, DataOutputView target) throws IOException {
        int length = source.readInt();
        target.writeInt(length);
        target.write(source, length);
    }

    @Override
    public T copy(T value) {
        return value;
    }

    @Override
    public T copy(T value, T reuse) {
        return value;
    }

    @Override
    public @Nullable T createInstance() {
        return null;
    }

    @Override
    public boolean isImmutableType() {
        return true;
    }

    @Override
    public int getLength() {
        return -1;
    }

    @Override
    public TypeSerializer<T> duplicate() {
        return new VersionedSerializer<>(codecClass, version);
    }

    @Override
    public TypeSerializerSnapshot<T> snapshotConfiguration() {
        return new CodecSnapshot<>(((StoredCodec<T>) codec()).id(), version);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof VersionedSerializer<?> that && codecClass == that.codecClass && version == that.version;
    }

    @Override
    public int hashCode() {
        return codecClass.getName().hashCode();
    }
}
