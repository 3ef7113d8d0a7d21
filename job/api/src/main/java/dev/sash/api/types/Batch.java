package dev.sash.api.types;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.Codec;
import dev.sash.core.record.Item;
import dev.sash.core.record.ItemCodec;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/**
 * Items in order, as one Flink record, so that Flink's cost for a record is paid once for many.
 * Nobody changes a batch after handing it on.
 *
 * @param flinkKey the Flink key that takes it to its subtask; of no meaning before the shuffle
 */
public record Batch(int flinkKey, List<Item> items) {
    /** How many items a reader puts in a batch when it has more. */
    public static final int FULL = 1024;

    public static final TypeInformation<Batch> TYPE = new CodecType<>(Batch.class, BatchCodec.class);

    public Batch(List<Item> items) {
        this(0, items);
    }

    /** The binary form of a batch. */
    public static final class BatchCodec implements Codec<Batch> {
        private final ItemCodec itemCodec = new ItemCodec();

        @Override
        public void write(Batch batch, ByteWriter out) {
            out.writeLong(batch.flinkKey);
            out.writeCount(batch.items.size());
            for (Item item : batch.items) {
                itemCodec.write(item, out);
            }
        }

        @Override
        public Batch read(ByteReader in) {
            int flinkKey = (int) in.readLong();
            int size = in.readSize();
            List<Item> items = new ArrayList<>(size);
            for (int i = 0; i < size; i++) {
                items.add(itemCodec.read(in));
            }
            return new Batch(flinkKey, items);
        }
    }
}
