package dev.sash.flink.wire;

import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.Codec;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSchemaCompatibility;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.util.InstantiationUtil;
import org.jspecify.annotations.Nullable;

/** Serializes immutable values by their {@link Codec}. A snapshot names the codec's class, so stored codecs keep their names. */
public final class CodecSerializer<T> extends TypeSerializer<T> {
    /** The version of every stored codec. Raise it, with a migration, when one of them changes. */
    public static final int FORMAT_VERSION = 1;

    private static final long serialVersionUID = 1L;

    private final Class<?> codecClass;
    private transient @Nullable Codec<T> codec;
    private transient @Nullable ByteWriter scratch;

    CodecSerializer(Class<?> codecClass) {
        this.codecClass = codecClass;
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
        return codec().fromBytes(bytes);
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
        return new CodecSerializer<>(codecClass);
    }

    @Override
    public TypeSerializerSnapshot<T> snapshotConfiguration() {
        Snapshot<T> snapshot = new Snapshot<>();
        snapshot.codecClass = codecClass;
        return snapshot;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CodecSerializer<?> that && codecClass == that.codecClass;
    }

    @Override
    public int hashCode() {
        return codecClass.getName().hashCode();
    }

    /** What a checkpoint records of the serializer. */
    public static final class Snapshot<T> implements TypeSerializerSnapshot<T> {
        private Class<?> codecClass = Codec.class;

        @Override
        public int getCurrentVersion() {
            return FORMAT_VERSION;
        }

        @Override
        public void writeSnapshot(DataOutputView out) throws IOException {
            out.writeUTF(codecClass.getName());
        }

        @Override
        public void readSnapshot(int version, DataInputView in, ClassLoader loader) throws IOException {
            StoredFormat.requireReadable(version);
            codecClass = InstantiationUtil.resolveClassByName(in, loader);
        }

        @Override
        public TypeSerializer<T> restoreSerializer() {
            return new CodecSerializer<>(codecClass);
        }

        @Override
        public TypeSerializerSchemaCompatibility<T> resolveSchemaCompatibility(TypeSerializerSnapshot<T> old) {
            return old instanceof Snapshot<T> that && codecClass == that.codecClass
                    ? TypeSerializerSchemaCompatibility.compatibleAsIs()
                    : TypeSerializerSchemaCompatibility.incompatible();
        }
    }
}
