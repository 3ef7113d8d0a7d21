package dev.sash.core.state;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.value.Amount;

/** How a {@link RecordBlock} is stored. Its layout in memory may change freely, and this may not. Long B is written in the form
 * of attos, which holds any value in [0, 2^62). */
final class RecordBlockFormat {
    private RecordBlockFormat() {}

    static void write(byte[] block, ByteWriter out) {
        out.writeCount(RecordBlock.count(block));
        long previous = 0;
        for (int at = 0; at < RecordBlock.count(block); at++) {
            out.writeLong(RecordBlock.timeAt(block, at) - previous);
            previous = RecordBlock.timeAt(block, at);
            out.writeLong(RecordBlock.longAAt(block, at));
            Amount.writeAttos(RecordBlock.longBAt(block, at), out);
            out.writeOptionalSlice(RecordBlock.bytesAt(block, at));
        }
    }

    static byte[] read(ByteReader in) {
        int count = in.readSize();
        byte[] block = RecordBlock.withRoomFor(count);
        long time = 0;
        for (int at = 0; at < count; at++) {
            time += in.readLong();
            block = RecordBlock.add(block, time, in.readLong(), Amount.readAttos(in), in.readOptionalSlice());
        }
        return block;
    }
}
