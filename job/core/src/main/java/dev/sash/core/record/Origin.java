package dev.sash.core.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import java.util.Arrays;

/** Where a record was read and how it began. Made for every record of a stream, so it is put into words only on demand. */
public final class Origin {
    /** How many bytes of a record a reject shows. */
    public static final int HEAD_BYTES = 256;

    private static final int NO_PARTITION = -1;

    private final String source;
    private final int partition;
    private final long offset;
    private final byte[] head;

    private Origin(String source, int partition, long offset, byte[] raw) {
        this.source = source;
        this.partition = partition;
        this.offset = offset;
        this.head = raw.length > HEAD_BYTES ? Arrays.copyOf(raw, HEAD_BYTES) : raw;
    }

    /** A line of a file or a socket, counted from 1. */
    public static Origin line(String source, long line, byte[] raw) {
        return new Origin(source, NO_PARTITION, line, raw);
    }

    public static Origin kafka(String topic, int partition, long offset, byte[] raw) {
        return new Origin(topic, partition, offset, raw);
    }

    public String position() {
        return partition == NO_PARTITION
                ? source + " line " + offset
                : "topic " + source + " partition " + partition + " offset " + offset;
    }

    public String head() {
        return new String(head, UTF_8);
    }

    void writeTo(ByteWriter out) {
        out.writeString(source);
        out.writeLong(partition);
        out.writeCount(offset);
        out.writeBytes(head);
    }

    static Origin readFrom(ByteReader in) {
        return new Origin(in.readString(), (int) in.readLong(), in.readCount(), in.readBytes());
    }
}
