package dev.sash.core.text;

import static dev.sash.core.text.Digits.isDigit;

import java.math.BigDecimal;
import java.util.regex.Pattern;

/** Keys that are numbers. A data frame saves the id 1001 as {@code 1001.0} once its column has a gap. */
public final class NumericKeys {
    private static final int LONGEST_NUMBER = 100;

    /** A positive exponent has no plus in what Java writes, and one in a spreadsheet's, which has lost digits. */
    private static final Pattern DECIMAL = Pattern.compile("-?\\d+(?:\\.\\d+(?:E\\d{1,2})?)?");

    private NumericKeys() {}

    /** Such as {@code 1001}. */
    public static boolean isWhole(String key) {
        return isWholeUpTo(key, key.length());
    }

    /** Such as {@code 1001.0}, or {@code 1.2345678E7} as Java writes a large one. */
    public static boolean isWholeWithPoint(String key) {
        int end = key.length();
        if (end < 3 || !isDigit(key.charAt(end - 1))) {
            return false;
        }
        if (key.charAt(1) == '.' && key.indexOf('E') > 0) {
            return isWhole(byValue(key));
        }
        while (end > 0 && key.charAt(end - 1) == '0') {
            end--;
        }
        return end > 0 && key.charAt(end - 1) == '.' && isWholeUpTo(key, end - 1);
    }

    /** The one spelling of a number's value. Any other key stays as it is. */
    public static String byValue(String key) {
        if (key.length() > LONGEST_NUMBER
                || (isWhole(key) && key.charAt(0) > '0')
                || !DECIMAL.matcher(key).matches()) {
            return key;
        }
        return new BigDecimal(key).stripTrailingZeros().toPlainString();
    }

    private static boolean isWholeUpTo(String key, int end) {
        int first = key.startsWith("-") ? 1 : 0;
        for (int i = first; i < end; i++) {
            if (!isDigit(key.charAt(i))) {
                return false;
            }
        }
        return end > first;
    }
}
