package dev.sash.core.aggregate;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.value.Amount;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** A sample's standard deviation: an aggregator that needs an accumulator of its own, and that the product lacks. */
public record Stddev() implements Aggregator {
    static final MathContext PRECISION = new MathContext(60);

    @Override
    public String label() {
        return "stddev";
    }

    @Override
    public Accumulator<?> newAccumulator() {
        return new Squares();
    }

    @Override
    public BigDecimal result(Totals totals) {
        Squares squares = totals.accumulator(Squares.class);
        if (squares == null || totals.count() < 2) {
            return null;
        }
        BigDecimal count = BigDecimal.valueOf(totals.count());
        return squares.sum
                .multiply(count)
                .subtract(totals.sum().pow(2))
                .divide(count.multiply(count.subtract(BigDecimal.ONE)), PRECISION)
                .sqrt(PRECISION)
                .setScale(9, RoundingMode.HALF_EVEN);
    }

    private static final class Squares implements Accumulator<Squares> {
        private BigDecimal sum = BigDecimal.ZERO;

        @Override
        public String id() {
            return "squares";
        }

        @Override
        public Squares empty() {
            return new Squares();
        }

        @Override
        public void add(AmountColumn amounts, int from, int to) {
            for (int at = from; at < to; at++) {
                sum = sum.add(new Amount(amounts.units(at), amounts.attos(at))
                        .toBigDecimal()
                        .pow(2));
            }
        }

        @Override
        public void combine(Squares other) {
            sum = sum.add(other.sum);
        }

        @Override
        public boolean deduct(Squares part) {
            sum = sum.subtract(part.sum);
            return true;
        }

        @Override
        public void writeTo(ByteWriter out) {
            out.writeString(sum.toString());
        }

        @Override
        public void readFrom(ByteReader in) {
            sum = new BigDecimal(in.readString());
        }
    }
}
