package dev.sash.io.connector.file;

import dev.sash.api.types.CodecType;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.Codec;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/** Whole lines of output, encoded and ready for one write. */
public final class Lines {
    static final TypeInformation<Lines> TYPE = new CodecType<>(Lines.class, LinesCodec.class);

    final byte[] bytes;
    final int count;

    Lines(byte[] bytes, int count) {
        this.bytes = bytes;
        this.count = count;
    }

    /** The binary form of lines, on their way to the subtask that writes. */
    public static final class LinesCodec implements Codec<Lines> {
        @Override
        public void write(Lines lines, ByteWriter out) {
            out.writeBytes(lines.bytes);
            out.writeCount(lines.count);
        }

        @Override
        public Lines read(ByteReader in) {
            return new Lines(in.readBytes(), in.readSize());
        }
    }
}
