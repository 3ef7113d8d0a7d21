package dev.sash.core.window;

import dev.sash.core.bytes.ByteSlice;
import dev.sash.core.bytes.FormatVersion;
import dev.sash.core.record.Event;
import dev.sash.core.record.ItemCodec;
import dev.sash.core.state.KeyState;
import dev.sash.core.state.RecordBlock;
import dev.sash.core.state.Series;
import dev.sash.core.state.Store;
import dev.sash.core.value.Times;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;

/** Events that need the rules at once, and came before those were read. They are kept whole, since each may yet be a reject. */
final class HeldEvents {
    private static final Series SERIES = Series.SECOND;
    private static final ItemCodec CODEC = new ItemCodec();

    /** False only if no key holds an event. */
    boolean mayExist;

    void add(KeyState state, Event event) {
        mayExist = true;
        state.add(SERIES, event.time(), 0, 0, ByteSlice.of(FormatVersion.tagged(CODEC, event)));
    }

    /** The keys that hold events. The caller must {@link #removeAll remove} those of each. */
    List<String> drainKeys(Store store) {
        List<String> keys = new ArrayList<>();
        if (mayExist) {
            mayExist = false;
            store.forEachKey(state -> {
                if (!state.isEmpty(SERIES)) {
                    keys.add(state.key());
                }
            });
        }
        return keys;
    }

    static List<Event> removeAll(KeyState state) {
        List<Event> held = new ArrayList<>();
        state.forEach(SERIES, Times.START, Times.END, (block, at) -> {
            byte[] stored =
                    Objects.requireNonNull(RecordBlock.bytesAt(block, at)).toArray();
            // Version 1 stored Base64, which is ASCII. A version's tag is not.
            held.add((Event) CODEC.read(FormatVersion.open(
                    stored[0] < 0 ? stored : Base64.getDecoder().decode(stored))));
        });
        state.dropBefore(SERIES, Times.END);
        return held;
    }
}
