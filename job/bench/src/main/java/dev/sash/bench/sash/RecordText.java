package dev.sash.bench.sash;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.sash.core.bytes.Utf8;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The JSON of a generated join record. Peers get their numbers as longs, so writing and reading the
 * digits counts against Sash alone. To keep that small, they have fixed places and go eight at a time.
 */
final class RecordText {
    private static final String UP_TO_TIME = "{\"time\":1700000000000";
    private static final String UP_TO_VALUE = UP_TO_TIME + ",\"value\":100000";
    private static final byte[] UP_TO_KEY = (UP_TO_VALUE + ",\"key\":\"").getBytes(US_ASCII);

    /** What the template's time stands for. A run's times differ from it in their last eight digits only. */
    private static final long TEMPLATE_TIME = 1_700_000_000_000L;

    private static final int TIME_DIGITS = 8;
    private static final int VALUE_DIGITS = 6;
    private static final long LOW_HALVES = 0x0F0F0F0F0F0F0F0FL;
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private RecordText() {}

    static Utf8 of(String key, long time, long value) {
        byte[] json = Arrays.copyOf(UP_TO_KEY, UP_TO_KEY.length + key.length() + 2);
        putDigits(json, UP_TO_TIME.length(), TIME_DIGITS, time - TEMPLATE_TIME);
        putDigits(json, UP_TO_VALUE.length(), VALUE_DIGITS, value);
        for (int at = 0; at < key.length(); at++) {
            json[UP_TO_KEY.length + at] = (byte) key.charAt(at);
        }
        json[json.length - 2] = '"';
        json[json.length - 1] = '}';
        return new Utf8(json, 0, json.length);
    }

    static long time(Utf8 json) {
        return TEMPLATE_TIME + digits(json, UP_TO_TIME.length(), TIME_DIGITS);
    }

    static long value(Utf8 json) {
        return digits(json, UP_TO_VALUE.length(), VALUE_DIGITS);
    }

    private static void putDigits(byte[] json, int end, int count, long number) {
        long fours = number / 10_000 | (number % 10_000) << 32;
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
        long pairs = hundreds | (fours - hundreds * 100) << 16;
        long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
        long digits = tens | (pairs - tens * 10) << 8;
        long word = (long) WORD.get(json, end - Long.BYTES);
        WORD.set(json, end - Long.BYTES, (word & ~lastDigits(count)) | digits);
    }

    private static long digits(Utf8 json, int end, int count) {
        long digits = (long) WORD.get(json.array(), json.offset() + end - Long.BYTES) & lastDigits(count);
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }

    /** The bits of a word that tell its last so many digits apart. */
    private static long lastDigits(int count) {
        return LOW_HALVES << (Byte.SIZE * (Long.BYTES - count));
    }
}
