package dev.sash.core.text;

import static dev.sash.core.text.Digits.isDigit;

import dev.sash.core.value.Amount;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads {@code 1.5}, {@code 1,5}, {@code 1,234.5} and {@code 2e3}, and refuses what could be two numbers. */
public final class AmountParser {
    /** For numbers whose syntax leaves no doubt, as JSON's does. */
    public static final AmountParser POINT = new AmountParser('.', false, "");

    private static final int LONGEST_TEXT = 1000;
    private static final int LONGEST_EXPONENT = 9;
    private static final char NONE = 0;
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(Amount.DIGITS + 1).toArray();
    private static final Pattern NUMBER = Pattern.compile("([+-]?)([\\d.,][\\d.,' ]*+)(?:[eE]([+-]?)0*(\\d+))?");
    // Groups of two are the Indian way: 12,34,567.
    private static final Pattern GROUPED =
            Pattern.compile("[1-9]\\d{0,2}([.,' ])(?:(?:\\d{3}\\1)*+|(?:\\d{2}\\1)*+)\\d{3}");

    private final char decimal;
    private final boolean pointMayGroup;
    private final String option;

    /**
     * Makes a parser for one input.
     *
     * @param decimal the decimal mark, or null if each number must show it
     * @param pointMayGroup whether {@code 1.500} is in doubt too, as in a file with semicolons
     * @param option the option that sets the decimal mark, for messages
     */
    public AmountParser(@Nullable Character decimal, boolean pointMayGroup, String option) {
        this.decimal = decimal == null ? NONE : decimal;
        this.pointMayGroup = pointMayGroup;
        this.option = option;
    }

    /** Reads an amount, rounded half-even to 18 decimals, or throws {@link BadText}. */
    public Amount parse(String text) {
        Amount plain = plain(text);
        if (plain != null) {
            return plain;
        }
        if (text.length() > LONGEST_TEXT) {
            throw BadText.of(text, "is longer than the " + LONGEST_TEXT + " characters that a number may have");
        }
        BigDecimal number = spelt(text);
        if (number == null) {
            throw BadText.of(text, "is not a number" + (decimal == NONE || option.isEmpty() ? "" : setting()));
        }
        // Judged before any rescaling, which for 1e999999999 would fill the heap.
        long wholeDigits = (long) number.precision() - number.scale();
        if (number.signum() == 0 || wholeDigits < -Amount.DIGITS) {
            return Amount.ZERO;
        }
        Amount amount = wholeDigits > Amount.DIGITS ? null : Amount.of(number);
        long limit = POWERS_OF_TEN[Amount.DIGITS];
        if (amount == null || amount.units() == limit || (amount.units() == -limit && amount.attos() == 0)) {
            throw BadText.of(text, "has more than " + Amount.DIGITS + " digits before the point");
        }
        return amount;
    }

    /**
     * Compares a text with a number, if it is one.
     *
     * @param narrow the number as an amount, if that holds it exactly
     * @return null if the text is no number
     * @throws BadText if the text could be two numbers
     */
    public @Nullable Integer compare(String text, BigDecimal number, @Nullable Amount narrow) {
        Amount plain = narrow == null ? null : plain(text);
        if (plain != null && narrow != null) {
            return plain.compareTo(narrow);
        }
        BigDecimal value = spelt(text);
        return value == null ? null : value.compareTo(number);
    }

    /** The fast path: a minus, digits and one decimal mark that is beyond doubt. Null for all else. */
    private @Nullable Amount plain(String text) {
        int length = text.length();
        int first = length > 0 && text.charAt(0) == '-' ? 1 : 0;
        int mark = first;
        long units = 0;
        for (; mark < length && isDigit(text.charAt(mark)); mark++) {
            units = units * 10 + (text.charAt(mark) - '0');
        }
        if (mark == first || mark - first > Amount.DIGITS) {
            return null;
        }
        long attos = 0;
        if (mark < length) {
            int decimals = length - mark - 1;
            if (decimals > Amount.DIGITS || !isSurelyDecimal(text.charAt(mark), decimals)) {
                return null;
            }
            for (int i = mark + 1; i < length; i++) {
                if (!isDigit(text.charAt(i))) {
                    return null;
                }
                attos = attos * 10 + (text.charAt(i) - '0');
            }
            attos *= POWERS_OF_TEN[Amount.DIGITS - decimals];
        }
        if (first == 0) {
            return new Amount(units, attos);
        }
        return attos == 0 ? new Amount(-units, 0) : new Amount(-units - 1, Amount.ATTOS_PER_UNIT - attos);
    }

    private boolean isSurelyDecimal(char mark, int decimals) {
        if (decimal != NONE) {
            return mark == decimal;
        }
        return mark == '.' ? decimals != 3 || !pointMayGroup : mark == ',' && decimals != 3;
    }

    /** Any spelling, of any size. Null if the text is no number. */
    public @Nullable BigDecimal spelt(String text) {
        if (text.length() > LONGEST_TEXT) {
            return null;
        }
        Matcher parts =
                NUMBER.matcher(Blanks.squeeze(text).replace('\u2212', '-').replace('\u2019', '\''));
        if (!parts.matches()) {
            return null;
        }
        String body = parts.group(2);
        int mark = decimalMark(body, parts.group(4) != null, text);
        String whole = mark < 0 ? body : body.substring(0, mark);
        String fraction = mark < 0 ? "" : body.substring(mark + 1);
        Matcher groups = GROUPED.matcher(whole);
        if (groups.matches() && (mark < 0 || groups.group(1).charAt(0) != body.charAt(mark))) {
            whole = whole.replace(groups.group(1), "");
        }
        String digits = whole + fraction;
        if (digits.isEmpty() || !digits.chars().allMatch(c -> isDigit((char) c))) {
            return null;
        }
        return new BigDecimal(parts.group(1) + digits).scaleByPowerOfTen(exponent(parts) - fraction.length());
    }

    /** Where the decimal mark stands, or -1. */
    private int decimalMark(String body, boolean hasExponent, String text) {
        if (decimal != NONE) {
            return body.lastIndexOf(decimal);
        }
        int last = Math.max(body.lastIndexOf('.'), body.lastIndexOf(','));
        if (last < 0 || body.indexOf(body.charAt(last)) != last) {
            return -1;
        }
        if (!hasExponent
                && !isSurelyDecimal(body.charAt(last), body.length() - last - 1)
                && GROUPED.matcher(body).matches()) {
            throw BadText.of(
                    text, "could have a decimal mark or a thousands mark: give " + option + " . or " + option + " ,");
        }
        return last;
    }

    /** An exponent too long for an int is as good as any other that is far out of range. */
    private static int exponent(Matcher parts) {
        String digits = parts.group(4);
        if (digits == null) {
            return 0;
        }
        int size =
                digits.length() > LONGEST_EXPONENT ? (int) POWERS_OF_TEN[LONGEST_EXPONENT] : Integer.parseInt(digits);
        return parts.group(3).equals("-") ? -size : size;
    }

    private String setting() {
        return " with " + option + " " + decimal;
    }
}
