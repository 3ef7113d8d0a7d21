package dev.sash.core.store;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.value.Amount;

/** How a {@link Run} is stored. Its layout in memory may change freely, and this may not. */
final class RunFormat {
    private RunFormat() {}

    static void write(byte[] run, ByteWriter out) {
        out.writeCount(Run.count(run));
        long previous = 0;
        for (int at = 0; at < Run.count(run); at++) {
            out.writeLong(Run.timeAt(run, at) - previous);
            previous = Run.timeAt(run, at);
            out.writeLong(Run.unitsAt(run, at));
            Amount.writeAttos(Run.attosAt(run, at), out);
            out.writeOptionalText(Run.textAt(run, at));
        }
    }

    static byte[] read(ByteReader in) {
        int count = in.readSize();
        byte[] run = Run.withRoomFor(count);
        long time = 0;
        for (int at = 0; at < count; at++) {
            time += in.readLong();
            run = Run.add(run, time, in.readLong(), Amount.readAttos(in), in.readOptionalText());
        }
        return run;
    }
}
