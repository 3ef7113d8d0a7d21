package dev.sash.flink.approach.datastream;

import dev.sash.api.types.CodecType;
import dev.sash.core.aggregate.Totals;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.StoredCodec;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/**
 * What a key's events of one millisecond add to its windows of one length. A share of no events is a cancellation: it
 * empties those windows.
 *
 * @param totals never changed once they are in a share
 */
public record Share(String key, long time, long length, Totals totals, long completeSince) {
    static final TypeInformation<Share> TYPE = new CodecType<>(Share.class, ShareCodec.class);

    boolean isEmpty() {
        return totals.count() == 0;
    }

    /** What a window that holds this share holds after the next one. */
    Share then(Share next) {
        if (next.isEmpty()) {
            return next;
        }
        Totals both = Totals.standard();
        both.add(totals);
        both.add(next.totals);
        return new Share(key, next.time, length, both, next.completeSince);
    }

    /** The binary form of a share. */
    public static final class ShareCodec implements StoredCodec<Share> {
        @Override
        public String id() {
            return "window-share";
        }

        @Override
        public void write(Share share, ByteWriter out) {
            out.writeString(share.key);
            out.writeLong(share.time);
            out.writeCount(share.length);
            share.totals.writeTo(out);
            out.writeLong(share.completeSince);
        }

        @Override
        public Share read(ByteReader in) {
            return new Share(in.readString(), in.readLong(), in.readCount(), Totals.readFrom(in), in.readLong());
        }
    }
}
