package dev.sash.core.aggregate;

import static dev.sash.core.value.Amount.ATTOS_PER_UNIT;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.value.Amount;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Accumulates the count, sum and extremes of amounts. The sum's whole part has 128 bits, so it cannot overflow. */
public final class Totals {
    private long count;
    private long carries; // The sum is carries * 2^64 + units + attos / 10^18, with units signed.
    private long units;
    private long attos;
    private @Nullable Amount min;
    private @Nullable Amount max;

    public void add(Amount amount) {
        addToSum(1, amount.units(), amount.attos());
        addToExtremes(amount);
    }

    public void add(Totals other) {
        add(other, true);
    }

    public void add(Totals other, boolean withExtremes) {
        addToSum(other.count, other.units, other.attos);
        carries += other.carries;
        if (withExtremes && other.min != null && other.max != null) {
            addToExtremes(other.min);
            addToExtremes(other.max);
        }
    }

    /** Adds amounts by their count and their sum, in an {@link Amount}'s two parts. */
    public void addToSum(long moreCount, long moreUnits, long moreAttos) {
        count += moreCount;
        addUnits(moreUnits);
        attos += moreAttos;
        if (attos >= ATTOS_PER_UNIT) {
            attos -= ATTOS_PER_UNIT;
            addUnits(1);
        }
    }

    /** The same, where the whole part is {@code highUnits * 2^32 + lowUnits}. */
    public void addToSum(long moreCount, long highUnits, long lowUnits, long moreAttos) {
        long shifted = highUnits << 32;
        carries += (highUnits >> 32) - (shifted >> 63);
        addUnits(shifted);
        addToSum(moreCount, lowUnits, moreAttos);
    }

    /** Takes some of its amounts out. If an extreme is among them, it changes nothing and returns false. */
    public boolean subtract(Totals other) {
        if (isSame(min, other.min) || isSame(max, other.max)) {
            return false;
        }
        // Minus x is ~x + 1, which also holds where -x would overflow.
        addToSum(-other.count, ~other.units, ATTOS_PER_UNIT - other.attos);
        carries -= other.carries;
        return true;
    }

    public void addToExtremes(Amount amount) {
        if (min == null || amount.compareTo(min) < 0) {
            min = amount;
        }
        if (max == null || amount.compareTo(max) > 0) {
            max = amount;
        }
    }

    private static boolean isSame(@Nullable Amount one, @Nullable Amount other) {
        return one != null && other != null && one.compareTo(other) == 0;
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

    /** Null if there is no amount, or if the job needs no extremes. */
    public @Nullable Amount min() {
        return min;
    }

    /** Null if there is no amount, or if the job needs no extremes. */
    public @Nullable Amount max() {
        return max;
    }

    public void writeTo(ByteWriter out) {
        out.writeCount(count);
        out.writeLong(carries);
        out.writeLong(units);
        Amount.writeAttos(attos, out);
        out.writeBoolean(min != null);
        if (min != null && max != null) {
            min.writeTo(out);
            max.writeTo(out);
        }
    }

    public static Totals readFrom(ByteReader in) {
        Totals totals = new Totals();
        totals.count = in.readCount();
        totals.carries = in.readLong();
        totals.units = in.readLong();
        totals.attos = Amount.readAttos(in);
        if (in.readBoolean()) {
            totals.min = Amount.readFrom(in);
            totals.max = Amount.readFrom(in);
        }
        return totals;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Totals that
                && count == that.count
                && carries == that.carries
                && units == that.units
                && attos == that.attos
                && Objects.equals(min, that.min)
                && Objects.equals(max, that.max);
    }

    @Override
    public int hashCode() {
        return Objects.hash(count, units, attos);
    }

    @Override
    public String toString() {
        return "count=" + count + " sum=" + sum().stripTrailingZeros().toPlainString() + " min=" + min + " max=" + max;
    }
}
