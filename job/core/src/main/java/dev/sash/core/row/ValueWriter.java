package dev.sash.core.row;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.value.Amount;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Takes the value of one {@link Column}. A format implements it. Null, or a flag that is not set, is no value. */
public interface ValueWriter {
    void text(@Nullable String text);

    void time(long epochMillis);

    void amount(@Nullable Amount number);

    void decimal(@Nullable BigDecimal number);

    void flag(boolean isSet);

    void object(@Nullable Utf8 json);
}
