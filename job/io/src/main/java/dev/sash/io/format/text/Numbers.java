package dev.sash.io.format.text;

import dev.sash.core.value.Amount;
import dev.sash.io.format.TextBuffer;
import java.math.BigDecimal;

/** Writes numbers plain, with no exponent or trailing zeros. */
public final class Numbers {
    private static final long BILLION = 1_000_000_000;
    private static final long ATTOS_PER_HUNDREDTH = Amount.ATTOS_PER_UNIT / 100;

    private Numbers() {}

    public static void put(BigDecimal number, TextBuffer out) {
        out.put(number.stripTrailingZeros().toPlainString());
    }

    public static void put(Amount amount, TextBuffer out) {
        long units = amount.units();
        long attos = amount.attos();
        if (units < 0) {
            out.put('-');
            units = attos == 0 ? -units : -units - 1;
            attos = attos == 0 ? 0 : Amount.ATTOS_PER_UNIT - attos;
        }
        out.putNumber(units);
        if (attos == 0) {
            return;
        }
        int decimals = Amount.DIGITS;
        if (attos % ATTOS_PER_HUNDREDTH == 0) {
            attos /= ATTOS_PER_HUNDREDTH;
            decimals = 2;
        } else if (attos % BILLION == 0) {
            attos /= BILLION;
            decimals = 9;
        }
        for (; attos % 10 == 0; attos /= 10) {
            decimals--;
        }
        out.put('.');
        out.putDigits(attos, decimals);
    }
}
