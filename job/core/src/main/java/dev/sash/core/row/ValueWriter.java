package dev.sash.core.row;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.value.Amount;
import java.math.BigDecimal;

/** Takes the value of one {@link Column}. A format implements it. */
public interface ValueWriter {
    /** The row has no value there. */
    void none();

    void text(String text);

    void time(long epochMillis);

    void decimal(Amount number);

    void decimal(BigDecimal number);

    /** A flag that is set. One that is not set is {@link #none}. */
    void flag();

    void object(Utf8 json);
}
