package dev.sash.io.source;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.Codec;
import dev.sash.core.record.Input;
import dev.sash.io.fetch.Split;
import dev.sash.io.fetch.SplitDiscovery.Known;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * What the enumerator checkpoints.
 *
 * @param known the inputs for which splits have been made
 * @param unassigned the splits that no reader has yet
 */
record EnumeratorState(Map<String, String> fixedOptions, Map<Input, Known> known, List<Split> unassigned) {
    /** The fixed options come first, where the check of a savepoint looks for them. */
    static final class EnumeratorStateCodec implements Codec<EnumeratorState> {
        private final SplitCodec splitCodec = new SplitCodec();

        @Override
        public void write(EnumeratorState restored, ByteWriter out) {
            StoredFixedOptions.write(restored.fixedOptions, out);
            out.writeCount(restored.known.size());
            restored.known.forEach((input, known) -> {
                out.writeString(input.name());
                out.writeString(known.topicId());
                out.writeCount(known.partitions());
                out.writeLong(known.start());
            });
            out.writeCount(restored.unassigned.size());
            restored.unassigned.forEach(split -> splitCodec.write(split, out));
        }

        @Override
        public EnumeratorState read(ByteReader in) {
            Map<String, String> fixedOptions = StoredFixedOptions.read(in);
            Map<Input, Known> known = new EnumMap<>(Input.class);
            for (int left = in.readSize(); left > 0; left--) {
                known.put(Input.valueOf(in.readString()), new Known(in.readString(), in.readSize(), in.readLong()));
            }
            List<Split> unassigned = new ArrayList<>();
            for (int left = in.readSize(); left > 0; left--) {
                unassigned.add(splitCodec.read(in));
            }
            return new EnumeratorState(fixedOptions, known, unassigned);
        }
    }
}
