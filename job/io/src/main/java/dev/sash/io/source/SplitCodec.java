package dev.sash.io.source;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.Codec;
import dev.sash.core.record.Input;
import dev.sash.core.value.Times;
import dev.sash.io.fetch.Split;
import java.util.HashMap;
import java.util.Map;

/** The stored form of splits. */
final class SplitCodec implements Codec<Split> {
    @Override
    public void write(Split split, ByteWriter out) {
        out.writeString(split.input().name());
        if (split instanceof Split.Records records) {
            out.writeCount(records.partition());
            out.writeLong(records.fingerprint());
            out.writeLong(records.position());
            out.writeLong(records.seen());
            out.writeLong(records.stop());
            out.writeLong(records.start());
            out.writeLong(records.first());
            out.writeLong(records.confirmed());
            out.writeLong(records.newest());
            out.writeLong(records.writtenAt());
        } else if (split instanceof Split.Rules rules) {
            out.writeLong(rules.fingerprint());
            out.writeCount(rules.seen().size());
            rules.seen().forEach((partition, position) -> {
                out.writeCount(partition);
                out.writeLong(position);
            });
        }
    }

    @Override
    public Split read(ByteReader in) {
        Input input = Input.valueOf(in.readString());
        return input == Input.RULES ? readRules(in) : readRecords(input, in);
    }

    private static Split readRecords(Input input, ByteReader in) {
        int partition = in.readSize();
        long fingerprint = in.readLong();
        long position = in.readLong();
        long seen = in.readLong();
        long stop = in.readLong();
        long start = in.readLong();
        long first = in.readLong();
        long confirmed = in.readLong();
        long newest = in.version() == 1 ? confirmed : in.readLong();
        long writtenAt = in.version() == 1 ? Times.START : in.readLong();
        return new Split.Records(
                input, partition, fingerprint, position, seen, stop, start, first, confirmed, newest, writtenAt);
    }

    private static Split readRules(ByteReader in) {
        long fingerprint = in.readLong();
        Map<Integer, Long> seen = new HashMap<>();
        for (int left = in.readSize(); left > 0; left--) {
            seen.put(in.readSize(), in.readLong());
        }
        return new Split.Rules(fingerprint, seen);
    }
}
