package dev.sash.flink.approach.stock;

import dev.sash.core.aggregate.Totals;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.StoredCodec;

/** The binary form of totals in the state of Flink's operators. */
public final class TotalsCodec implements StoredCodec<Totals> {
    @Override
    public String id() {
        return "totals";
    }

    @Override
    public void write(Totals totals, ByteWriter out) {
        totals.writeTo(out);
    }

    @Override
    public Totals read(ByteReader in) {
        return Totals.readFrom(in);
    }
}
