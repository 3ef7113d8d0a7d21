package dev.sash.stored;

import dev.sash.core.bytes.FormatVersion;
import dev.sash.core.bytes.StoredCodec;
import java.io.IOException;
import java.util.ServiceLoader;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSchemaCompatibility;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** What a checkpoint records of a {@link VersionedSerializer}: the format version and the codec's id. */
public class CodecSnapshot<T> implements TypeSerializerSnapshot<T> {
    private String id = "";
    private int version = FormatVersion.CURRENT;

    /** For Flink, which then calls {@link #readSnapshot}. */
    public CodecSnapshot() {}

    CodecSnapshot(String id, int version) {
        this.id = id;
        this.version = version;
    }

    @Override
    public final int getCurrentVersion() {
        return version;
    }

    @Override
    public final void writeSnapshot(DataOutputView out) throws IOException {
        out.writeUTF(id);
    }

    @Override
    public final void readSnapshot(int storedVersion, DataInputView in, ClassLoader loader) throws IOException {
        version = StoredFormat.requireReadable(storedVersion);
        id = idOf(in.readUTF());
    }

    /** The id that a stored name stands for. */
    protected String idOf(String stored) {
        return stored;
    }

    @Override
    public final TypeSerializer<T> restoreSerializer() {
        for (StoredCodec<?> codec : ServiceLoader.load(StoredCodec.class, CodecSnapshot.class.getClassLoader())) {
            if (codec.id().equals(id)) {
                return new VersionedSerializer<>(codec.getClass(), version);
            }
        }
        throw new IllegalStateException("The snapshot holds values of the unknown kind '" + id + "'.");
    }

    /** Flink rewrites the values of an earlier version, which RocksDB would otherwise keep as they are. */
    @Override
    public final TypeSerializerSchemaCompatibility<T> resolveSchemaCompatibility(TypeSerializerSnapshot<T> old) {
        if (!(old instanceof CodecSnapshot<T> that && id.equals(that.id))) {
            return TypeSerializerSchemaCompatibility.incompatible();
        }
        return version == that.version
                ? TypeSerializerSchemaCompatibility.compatibleAsIs()
                : TypeSerializerSchemaCompatibility.compatibleAfterMigration();
    }
}
