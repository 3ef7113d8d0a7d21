package dev.sash.core.state;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.FormatVersion;
import dev.sash.core.state.StateTables.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The timers of some spilled keys, in order: one entry of the timer queue for them all. The list is read when its first
 * timer fires. It is never updated, so a timer counts only if its key is still spilled with that very time.
 */
final class SpilledTimers extends TimerQueue.Entry {
    static final int CAPACITY = 512;

    final KeyGroupState keyGroup;
    final String name;

    private @Nullable ByteReader unread;
    private long nextDue;

    SpilledTimers(KeyGroupState keyGroup, String name, long firstDue) {
        this.keyGroup = keyGroup;
        this.name = name;
        this.nextDue = firstDue;
    }

    /** Stores the timers of these keys, which are in order of their timers. */
    static SpilledTimers write(KeyGroupState keyGroup, List<KeyState> states) {
        ByteWriter out = new ByteWriter();
        long previous = 0;
        for (KeyState state : states) {
            out.writeLong(state.due() - previous);
            out.writeString(state.key());
            previous = state.due();
        }
        String name = Long.toString(keyGroup.newId());
        keyGroup.write(Table.SPILLED_TIMERS, name, out);
        return new SpilledTimers(keyGroup, name, states.getFirst().due());
    }

    static SpilledTimers restore(KeyGroupState keyGroup, String name, byte[] stored) {
        return new SpilledTimers(keyGroup, name, FormatVersion.open(stored).readLong());
    }

    long nextDue() {
        return nextDue;
    }

    /** The key of the timer at {@link #nextDue}, which then moves on. */
    String take() {
        if (unread == null) {
            unread = keyGroup.read(Table.SPILLED_TIMERS, name);
            nextDue = unread.readLong();
        }
        String key = unread.readString();
        nextDue = unread.hasMore() ? nextDue + unread.readLong() : Store.NO_TIMER;
        return key;
    }

    boolean isExhausted() {
        return nextDue == Store.NO_TIMER;
    }
}
