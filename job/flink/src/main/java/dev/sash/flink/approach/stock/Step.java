package dev.sash.flink.approach.stock;

import dev.sash.api.types.CodecType;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.Codec;
import dev.sash.core.record.Event;
import dev.sash.core.record.ItemCodec;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/** What happens to a key's window. A key's steps come in time order, a change before the events of its millisecond. */
public sealed interface Step {
    TypeInformation<Step> TYPE = new CodecType<>(Step.class, StepCodec.class);

    String key();

    long time();

    /** A range that starts before this time reaches past what has been kept or read. */
    long completeSince();

    /**
     * An event takes place.
     *
     * @param serial tells it from the key's other events of the same millisecond
     * @param ruled whether its key has a rule in force
     */
    record Arrival(Event event, int serial, boolean ruled, long completeSince) implements Step {
        @Override
        public String key() {
            return event.key();
        }

        @Override
        public long time() {
            return event.time();
        }
    }

    /**
     * The length that the key's rules give it changes.
     *
     * @param length {@code Rule.ENDED} if no rule is in force any more
     */
    record Change(String key, long time, long length, long completeSince) implements Step {}

    /** The binary form of a step. */
    final class StepCodec implements Codec<Step> {
        private final ItemCodec items = new ItemCodec();

        @Override
        public void write(Step step, ByteWriter out) {
            out.writeBoolean(step instanceof Arrival);
            if (step instanceof Arrival arrival) {
                items.write(arrival.event(), out);
                out.writeCount(arrival.serial());
                out.writeBoolean(arrival.ruled());
            } else if (step instanceof Change change) {
                out.writeString(change.key());
                out.writeLong(change.time());
                out.writeCount(change.length());
            }
            out.writeLong(step.completeSince());
        }

        @Override
        public Step read(ByteReader in) {
            return in.readBoolean()
                    ? new Arrival((Event) items.read(in), in.readSize(), in.readBoolean(), in.readLong())
                    : new Change(in.readString(), in.readLong(), in.readCount(), in.readLong());
        }
    }
}
