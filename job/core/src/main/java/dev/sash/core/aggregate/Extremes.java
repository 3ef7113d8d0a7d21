package dev.sash.core.aggregate;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.value.Amount;

/** The least and the greatest amount. While there is none, the least is above the greatest. */
final class Extremes implements Accumulator<Extremes> {
    private long minUnits = Long.MAX_VALUE;
    private long minAttos;
    private long maxUnits = Long.MIN_VALUE;
    private long maxAttos;

    Amount min() {
        return new Amount(minUnits, minAttos);
    }

    Amount max() {
        return new Amount(maxUnits, maxAttos);
    }

    boolean isEmpty() {
        return minUnits > maxUnits;
    }

    @Override
    public String id() {
        return "extremes";
    }

    @Override
    public Extremes empty() {
        return new Extremes();
    }

    @Override
    public void add(AmountColumn amounts, int from, int to) {
        for (int at = from; at < to; at++) {
            add(amounts.units(at), amounts.attos(at));
        }
    }

    private void add(long units, long attos) {
        if (units < minUnits || (units == minUnits && attos < minAttos)) {
            minUnits = units;
            minAttos = attos;
        }
        if (units > maxUnits || (units == maxUnits && attos > maxAttos)) {
            maxUnits = units;
            maxAttos = attos;
        }
    }

    @Override
    public void combine(Extremes other) {
        if (!other.isEmpty()) {
            add(other.minUnits, other.minAttos);
            add(other.maxUnits, other.maxAttos);
        }
    }

    /** False if the part holds the minimum or the maximum, which must then be computed again. */
    @Override
    public boolean deduct(Extremes part) {
        return (minUnits != part.minUnits || minAttos != part.minAttos)
                && (maxUnits != part.maxUnits || maxAttos != part.maxAttos);
    }

    @Override
    public void writeTo(ByteWriter out) {
        out.writeBoolean(!isEmpty());
        if (!isEmpty()) {
            min().writeTo(out);
            max().writeTo(out);
        }
    }

    @Override
    public void readFrom(ByteReader in) {
        if (in.readBoolean()) {
            add(in.readLong(), Amount.readAttos(in));
            add(in.readLong(), Amount.readAttos(in));
        }
    }
}
