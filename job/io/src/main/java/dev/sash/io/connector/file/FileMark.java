package dev.sash.io.connector.file;

import dev.sash.api.types.CodecType;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.StoredCodec;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/**
 * How far an output file had come at a checkpoint.
 *
 * @param partial whether the lines were in the partial file, not yet in the target
 * @param header a checksum of the header, which later lines must still fit
 * @param tail a checksum of the last {@code tailLength} bytes, by which the file is known again
 */
public record FileMark(String target, boolean partial, long length, long header, int tailLength, long tail) {
    static final TypeInformation<FileMark> TYPE = new CodecType<>(FileMark.class, MarkCodec.class);

    /** The stored form of a mark. */
    public static final class MarkCodec implements StoredCodec<FileMark> {
        @Override
        public String id() {
            return "file-mark";
        }

        @Override
        public void write(FileMark mark, ByteWriter out) {
            out.writeString(mark.target);
            out.writeBoolean(mark.partial);
            out.writeCount(mark.length);
            out.writeCount(mark.header);
            out.writeCount(mark.tailLength);
            out.writeCount(mark.tail);
        }

        @Override
        public FileMark read(ByteReader in) {
            return new FileMark(
                    in.readString(), in.readBoolean(), in.readCount(), in.readCount(), in.readSize(), in.readCount());
        }
    }
}
