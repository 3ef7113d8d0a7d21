package dev.sash.core.window;

import dev.sash.core.bytes.FormatVersion;
import dev.sash.core.bytes.Utf8;
import dev.sash.core.record.Event;
import dev.sash.core.record.ItemCodec;
import dev.sash.core.state.KeyState;
import dev.sash.core.state.Series;
import dev.sash.core.value.Times;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;

/** Events that need the rules at once, and came before those were read. They are kept whole, since each may yet be a reject. */
final class HeldEvents {
    private static final Series SERIES = Series.SECOND;
    private static final ItemCodec CODEC = new ItemCodec();

    private HeldEvents() {}

    static void add(KeyState state, Event event) {
        state.add(
                SERIES,
                event.time(),
                0,
                0,
                Utf8.of(Base64.getEncoder().encodeToString(FormatVersion.tagged(CODEC, event))));
    }

    static boolean anyIn(KeyState state) {
        return state.first(SERIES) < Times.END;
    }

    static List<Event> removeAll(KeyState state) {
        List<Event> held = new ArrayList<>();
        state.forEach(
                SERIES,
                Times.START,
                Times.END,
                (time, units, attos, text) -> held.add((Event) CODEC.read(FormatVersion.open(
                        Base64.getDecoder().decode(Objects.requireNonNull(text).toString())))));
        state.dropBefore(SERIES, Times.END);
        return held;
    }
}
