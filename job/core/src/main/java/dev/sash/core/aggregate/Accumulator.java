package dev.sash.core.aggregate;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;

/** What an {@link Aggregator} keeps of a set of amounts. It must not depend on their order or their grouping. */
public interface Accumulator<A extends Accumulator<A>> {
    /** Names its stored form, and so never changes. */
    String id();

    /** A new one that holds no amounts. */
    A empty();

    /** Adds the amounts from one index up to another, which is greater. */
    void add(AmountColumn amounts, int from, int to);

    /** Adds the amounts of another, which stays unchanged. */
    void combine(A other);

    /** Takes out some of its amounts, or returns false. It is then discarded, and the rest is added up again. */
    default boolean deduct(A part) {
        return false;
    }

    void writeTo(ByteWriter out);

    /** Fills an empty one. */
    void readFrom(ByteReader in);
}
