package dev.sash.core.row;

import dev.sash.core.aggregate.Totals;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.Codec;
import dev.sash.core.value.Amount;

/** The binary form of rows, for where one operator hands them to another that is not chained to it. */
public final class RowCodec implements Codec<Row> {
    @Override
    public void write(Row row, ByteWriter out) {
        out.writeBoolean(row instanceof WindowRow);
        out.writeString(row.key());
        if (row instanceof WindowRow window) {
            out.writeString(window.rule());
            out.writeLong(window.start());
            out.writeLong(window.end());
            window.totals().writeTo(out);
            Amount amount = window.amount();
            out.writeBoolean(amount != null);
            if (amount != null) {
                amount.writeTo(out);
            }
            out.writeOptionalSlice(window.kept());

        } else if (row instanceof JoinRow join) {
            out.writeOptionalSlice(join.left());
            out.writeOptionalSlice(join.right());
            out.writeLong(join.start());
            out.writeLong(join.end());
            out.writeBoolean(join.retraction());
        }
        out.writeBoolean(row.partial());
        out.writeBoolean(row.late());
        if (row instanceof WindowRow window) {
            out.writeBoolean(window.cleared());
        }
    }

    @Override
    public Row read(ByteReader in) {
        return in.readBoolean()
                ? new WindowRow(
                        in.readString(),
                        in.readString(),
                        in.readLong(),
                        in.readLong(),
                        Totals.readFrom(in),
                        in.readBoolean() ? Amount.readFrom(in) : null,
                        in.readOptionalText(),
                        in.readBoolean(),
                        in.readBoolean(),
                        in.readBoolean())
                : new JoinRow(
                        in.readString(),
                        in.readOptionalText(),
                        in.readOptionalText(),
                        in.readLong(),
                        in.readLong(),
                        in.readBoolean(),
                        in.readBoolean(),
                        in.readBoolean());
    }
}
