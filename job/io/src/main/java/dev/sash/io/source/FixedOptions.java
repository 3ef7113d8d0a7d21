package dev.sash.io.source;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.FormatVersion;
import dev.sash.stored.StoredFormat;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/**
 * The stored form of the options that may not change across a restore. It stands first in the state of the source's
 * enumerator, which Flink keeps inside a snapshot's metadata file, so that it can be read before any job exists.
 */
public final class FixedOptions {
    private static final byte[] MARK = "sash-options".getBytes(StandardCharsets.US_ASCII);

    private FixedOptions() {}

    public static void write(Map<String, String> options, ByteWriter out) {
        for (byte letter : MARK) {
            out.writeByte(letter);
        }
        out.writeCount(FormatVersion.CURRENT);
        out.writeCount(options.size());
        new TreeMap<>(options).forEach((name, value) -> {
            out.writeString(name);
            out.writeString(value);
        });
    }

    /** Leaves the reader just after the options. */
    public static Map<String, String> read(ByteReader in) {
        for (int i = 0; i < MARK.length; i++) {
            in.readByte();
        }
        StoredFormat.requireReadable(in.readCount());
        Map<String, String> options = new TreeMap<>();
        for (int left = in.readSize(); left > 0; left--) {
            options.put(in.readString(), in.readString());
        }
        return options;
    }

    static boolean standFirstIn(byte[] state) {
        return state.length > MARK.length && Arrays.equals(state, 0, MARK.length, MARK, 0, MARK.length);
    }
}
