package dev.sash.io.source;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.FormatVersion;
import dev.sash.stored.StoredFormat;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The stored form of the options that may not change across a restore. It stands first in the state of the source's
 * enumerator, which Flink keeps inside a snapshot's metadata file, so that it can be read before any job exists.
 */
public final class StoredFixedOptions {
    private static final byte[] MARK = "sash-options".getBytes(StandardCharsets.US_ASCII);

    private StoredFixedOptions() {}

    public static void write(Map<String, String> options, ByteWriter out) {
        out.append(MARK, 0, MARK.length);
        out.writeCount(FormatVersion.CURRENT);
        out.writeCount(options.size());
        new TreeMap<>(options).forEach((name, value) -> {
            out.writeString(name);
            out.writeString(value);
        });
    }

    /** Leaves the reader just after the options. */
    public static Map<String, String> read(ByteReader in) {
        in.skip(MARK.length);
        StoredFormat.requireReadable(in.readCount());
        Map<String, String> options = new TreeMap<>();
        for (int left = in.readSize(); left > 0; left--) {
            options.put(in.readString(), in.readString());
        }
        return options;
    }

    /** The options in the state of a coordinator, behind whatever Flink puts first. Empty if it is not the source's. */
    public static Optional<Map<String, String>> findIn(byte[] state) {
        int at = new String(state, StandardCharsets.ISO_8859_1).indexOf(new String(MARK, StandardCharsets.ISO_8859_1));
        return at < 0 ? Optional.empty() : Optional.of(read(new ByteReader(state, at)));
    }
}
