package dev.sash.core.aggregate;

import static dev.sash.core.value.Amount.ATTOS_PER_UNIT;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.value.Amount;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The count and sum of some amounts, and any {@link Accumulator}s of them, at most one of each class. The sum's whole
 * part has 128 bits, so it cannot overflow. Accumulators are included only while it holds no amounts.
 */
public final class Totals {
    private static final Accumulator<?>[] NO_ACCUMULATORS = {};

    private long count;
    private long carries; // The sum is carries * 2^64 + units + attos / 10^18, with units signed.
    private long units;
    private long attos;
    private Accumulator<?>[] accumulators = NO_ACCUMULATORS;

    private Totals() {}

    /** Empty totals that serve these aggregators. */
    public static Totals of(List<? extends Aggregator> aggregators) {
        Totals totals = new Totals();
        aggregators.forEach(aggregator -> totals.include(aggregator.newAccumulator()));
        return totals;
    }

    /** Empty totals that serve every {@link StandardAggregator}. */
    public static Totals standard() {
        return new Totals().include(new Extremes());
    }

    /** Empty totals with the same kinds of accumulator. */
    public Totals emptyCopy() {
        return new Totals().includeKindsOf(this);
    }

    public Totals includeKindsOf(Totals other) {
        for (Accumulator<?> accumulator : other.accumulators) {
            include(accumulator.empty());
        }
        return this;
    }

    /** Does nothing if it has one of that class. */
    public Totals include(@Nullable Accumulator<?> accumulator) {
        if (accumulator != null && accumulator(accumulator.getClass()) == null) {
            Accumulator<?>[] more = new Accumulator<?>[accumulators.length + 1];
            System.arraycopy(accumulators, 0, more, 0, accumulators.length);
            more[accumulators.length] = accumulator;
            accumulators = more;
        }
        return this;
    }

    /** Whether it has every kind of accumulator that the other has. */
    public boolean covers(Totals other) {
        for (Accumulator<?> wanted : other.accumulators) {
            if (accumulator(wanted.getClass()) == null) {
                return false;
            }
        }
        return true;
    }

    public boolean hasAccumulators() {
        return accumulators.length > 0;
    }

    public <A> @Nullable A accumulator(Class<A> kind) {
        for (Accumulator<?> accumulator : accumulators) {
            if (accumulator.getClass() == kind) {
                return kind.cast(accumulator);
            }
        }
        return null;
    }

    public void add(Amount amount) {
        add(amount.units(), amount.attos());
    }

    /** Adds one amount, by its two parts. */
    public void add(long moreUnits, long moreAttos) {
        addToSum(1, moreUnits, moreAttos);
        if (hasAccumulators()) {
            addToAccumulators(AmountColumn.ofOne(moreUnits, moreAttos), 0, 1);
        }
    }

    /** The other totals must {@link #covers cover} these. */
    public void add(Totals other) {
        addToSum(other.count, other.units, other.attos);
        carries += other.carries;
        for (Accumulator<?> own : accumulators) {
            other.combineInto(own);
        }
    }

    /** Takes out some of its amounts. After false, these totals are of no more use. */
    public boolean deduct(Totals part) {
        // Minus x is ~x + 1, which also holds where -x would overflow.
        addToSum(-part.count, ~part.units, ATTOS_PER_UNIT - part.attos);
        carries -= part.carries;
        for (Accumulator<?> own : accumulators) {
            if (part.count > 0 && !part.deductFrom(own)) {
                return false;
            }
        }
        return true;
    }

    private <A extends Accumulator<A>> void combineInto(Accumulator<A> target) {
        target.combine(sameKindAs(target));
    }

    private <A extends Accumulator<A>> boolean deductFrom(Accumulator<A> target) {
        return target.deduct(sameKindAs(target));
    }

    @SuppressWarnings("unchecked") // A is the accumulator's own class.
    private <A extends Accumulator<A>> A sameKindAs(Accumulator<A> other) {
        return (A) Objects.requireNonNull(accumulator(other.getClass()), "the totals lack an accumulator");
    }

    /** Half of adding a range of amounts. {@link #addToSum(long, long, long, long)} is the other. */
    public void addToAccumulators(AmountColumn amounts, int from, int to) {
        for (Accumulator<?> accumulator : accumulators) {
            accumulator.add(amounts, from, to);
        }
    }

    /** Adds amounts by their count and their sum, whose whole part is {@code highUnits * 2^32 + lowUnits}. */
    public void addToSum(long moreCount, long highUnits, long lowUnits, long moreAttos) {
        long shifted = highUnits << 32;
        carries += (highUnits >> 32) - (shifted >> 63);
        addUnits(shifted);
        addToSum(moreCount, lowUnits, moreAttos);
    }

    private void addToSum(long moreCount, long moreUnits, long moreAttos) {
        count += moreCount;
        addUnits(moreUnits);
        attos += moreAttos;
        if (attos >= ATTOS_PER_UNIT) {
            attos -= ATTOS_PER_UNIT;
            addUnits(1);
        }
    }

    private void addUnits(long more) {
        long sum = units + more;
        if (((units ^ sum) & (more ^ sum)) < 0) {
            carries += more < 0 ? -1 : 1;
        }
        units = sum;
    }

    public long count() {
        return count;
    }

    public BigDecimal sum() {
        BigDecimal low = new Amount(units, attos).toBigDecimal();
        return carries == 0
                ? low
                : low.add(new BigDecimal(BigInteger.valueOf(carries).shiftLeft(Long.SIZE)));
    }

    /** The sum without the cost of a BigDecimal, or null if its whole part needs more than a long. */
    public @Nullable Amount narrowSum() {
        return carries == 0 ? new Amount(units, attos) : null;
    }

    /** The extremes have a place of their own. Each other accumulator follows with its id and its length. */
    public void writeTo(ByteWriter out) {
        out.writeCount(count);
        out.writeLong(carries);
        out.writeLong(units);
        Amount.writeAttos(attos, out);
        Extremes extremes = accumulator(Extremes.class);
        (extremes == null ? new Extremes() : extremes).writeTo(out);
        out.writeCount(accumulators.length - (extremes == null ? 0 : 1));
        for (Accumulator<?> accumulator : accumulators) {
            if (!(accumulator instanceof Extremes)) {
                ByteWriter content = new ByteWriter();
                accumulator.writeTo(content);
                out.writeString(accumulator.id());
                out.writeBytes(content.toArray());
            }
        }
    }

    public static Totals readFrom(ByteReader in) {
        return readFrom(in, List.of());
    }

    /** Skips an accumulator that belongs neither to one of these aggregators nor to a registered one. */
    public static Totals readFrom(ByteReader in, List<Aggregator> aggregators) {
        Totals totals = new Totals();
        totals.count = in.readCount();
        totals.carries = in.readLong();
        totals.units = in.readLong();
        totals.attos = Amount.readAttos(in);
        Extremes extremes = new Extremes();
        extremes.readFrom(in);
        totals.include(extremes.isEmpty() && totals.count > 0 ? null : extremes);
        for (int left = in.version() == 1 ? 0 : in.readSize(); left > 0; left--) {
            String id = in.readString();
            ByteReader content = new ByteReader(in.readBytes(), 0, in.version());
            for (Accumulator<?> known : of(aggregators).includeKindsOf(of(Aggregators.ALL)).accumulators) {
                if (known.id().equals(id)) {
                    known.readFrom(content);
                    totals.include(known);
                }
            }
        }
        return totals;
    }

    /** Accumulators are compared by their stored form. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Totals that
                && count == that.count
                && carries == that.carries
                && units == that.units
                && attos == that.attos
                && (!(hasAccumulators() || that.hasAccumulators()) || Arrays.equals(toBytes(), that.toBytes()));
    }

    private byte[] toBytes() {
        ByteWriter out = new ByteWriter();
        writeTo(out);
        return out.toArray();
    }

    @Override
    public int hashCode() {
        return Objects.hash(count, units, attos);
    }

    @Override
    public String toString() {
        return "count=" + count + " sum=" + sum().stripTrailingZeros().toPlainString();
    }
}
