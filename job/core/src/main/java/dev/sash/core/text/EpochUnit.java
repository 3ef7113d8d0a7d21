package dev.sash.core.text;

import dev.sash.core.value.Labels;
import org.jspecify.annotations.Nullable;

/** What an epoch number counts. */
enum EpochUnit {
    S(3),
    MS(0),
    US(-3),
    NS(-6);

    static final int NANOS_PER_MILLI = 1_000_000;

    private static final int NANO_DIGITS = 6;

    /** How many digits to the right of the number's point the milliseconds end. */
    private final int shift;

    EpochUnit(int shift) {
        this.shift = shift;
    }

    String label() {
        return "epoch-" + Labels.of(this);
    }

    static @Nullable EpochUnit labelled(String label) {
        for (EpochUnit unit : values()) {
            if (unit.label().equalsIgnoreCase(label)) {
                return unit;
            }
        }
        return null;
    }

    /**
     * The milliseconds in a number, rounded down.
     *
     * @param first where its digits begin: 1 after a minus
     * @param point where its whole part ends
     * @throws ArithmeticException if they do not fit a long
     */
    long millis(String number, int first, int point) {
        long millis = 0;
        int at = first;
        for (int place = first; place < point + shift; place++, at++) {
            if (at == point) {
                at++;
            }
            millis = Math.addExact(Math.multiplyExact(millis, 10), at < number.length() ? number.charAt(at) - '0' : 0);
        }
        if (first == 0) {
            return millis;
        }
        return number.chars().skip(at).anyMatch(c -> c > '0') ? -millis - 1 : -millis;
    }

    /** The nanoseconds by which the number lies after its {@link #millis}, rounded down. */
    int nanos(String number, int first, int point) {
        if (shift >= 0 && point == number.length()) {
            return 0;
        }
        int nanos = 0;
        int at = 0;
        for (int place = point + shift; place < point + shift + NANO_DIGITS; place++) {
            at = place < point ? place : place + 1;
            nanos = nanos * 10 + (at >= first && at < number.length() ? number.charAt(at) - '0' : 0);
        }
        if (first == 0) {
            return nanos;
        }
        boolean hasFinerDigits = number.chars().skip(at + 1L).anyMatch(c -> c > '0');
        return Math.floorMod(-nanos - (hasFinerDigits ? 1 : 0), NANOS_PER_MILLI);
    }
}
