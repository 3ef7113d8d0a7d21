package dev.sash.flink.approach.sql;

import dev.sash.core.aggregate.Totals;
import dev.sash.core.bytes.FormatVersion;
import dev.sash.core.value.Amount;
import dev.sash.flink.approach.stock.TotalsCodec;
import org.apache.flink.table.functions.AggregateFunction;

/** {@code TOTALS(units, attos)}: the core's exact arithmetic, where {@code SUM} of a {@code DECIMAL} would overflow. */
public final class TotalsFunction extends AggregateFunction<byte[], TotalsFunction.Accumulator> {
    private static final long serialVersionUID = 1L;
    private static final TotalsCodec CODEC = new TotalsCodec();

    /** Totals as a type that SQL can store. Flink stores the name of this class, so it keeps its name and its package. */
    public static final class Accumulator {
        public byte[] totals = FormatVersion.tagged(CODEC, Totals.standard());
    }

    static Totals decode(byte[] result) {
        return CODEC.read(FormatVersion.open(result));
    }

    @Override
    public Accumulator createAccumulator() {
        return new Accumulator();
    }

    public void accumulate(Accumulator accumulator, Long units, Long attos) {
        Totals totals = decode(accumulator.totals);
        totals.add(new Amount(units, attos));
        accumulator.totals = FormatVersion.tagged(CODEC, totals);
    }

    public void merge(Accumulator accumulator, Iterable<Accumulator> others) {
        Totals totals = decode(accumulator.totals);
        others.forEach(other -> totals.add(decode(other.totals)));
        accumulator.totals = FormatVersion.tagged(CODEC, totals);
    }

    @Override
    public byte[] getValue(Accumulator accumulator) {
        return accumulator.totals;
    }
}
