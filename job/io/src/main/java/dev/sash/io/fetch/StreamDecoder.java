package dev.sash.io.fetch;

import dev.sash.core.record.Item;
import dev.sash.core.record.Origin;
import dev.sash.core.record.Skipped;
import dev.sash.io.decode.MessageDecoder;
import dev.sash.io.connector.InputSpec;
import dev.sash.flink.spec.JobSpec;
import org.jspecify.annotations.Nullable;

/** Decodes a stream's messages into a handover, with their times capped by the wall clock and their own timestamps. */
final class StreamDecoder {
    private final MessageDecoder decoder;

    StreamDecoder(JobSpec job, InputSpec spec) {
        decoder = new MessageDecoder(job, spec);
    }

    /** See {@link MessageDecoder#requireIds}. */
    void requireIds() {
        decoder.requireIds();
    }

    void decode(
            byte @Nullable [] value,
            byte @Nullable [] key,
            long timestamp,
            Origin origin,
            long at,
            long now,
            HandoverWriter writer) {
        Item item = decoder.decode(value, key, timestamp, origin, now);
        String unseen = item instanceof Skipped && value != null ? decoder.unseenWhereField() : null;
        writer.setDoubt(unseen == null ? null : origin.position() + ": no record so far has the field " + unseen);
        writer.add(item, at, timestamp < 0 ? now : Math.min(now, timestamp));
    }
}
