package dev.sash.core.store;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.FormatVersion;
import dev.sash.core.store.Disk.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When some spilled keys are due, in order: one entry on the agenda for them all. It is read from
 * disk when the first is due. A key may have come back to memory meanwhile, and its wake is then void.
 */
final class Wakes extends Agenda.Entry {
    static final int CAPACITY = 512;

    final Shard shard;
    final String name;

    private @Nullable ByteReader unread;
    private long nextDue;

    Wakes(Shard shard, String name, long firstDue) {
        this.shard = shard;
        this.name = name;
        this.nextDue = firstDue;
    }

    /** Stores the dues of slots that are in order of them. */
    static Wakes write(Shard shard, List<Slot> slots) {
        ByteWriter out = new ByteWriter();
        long previous = 0;
        for (Slot slot : slots) {
            out.writeLong(slot.due() - previous);
            out.writeString(slot.key());
            previous = slot.due();
        }
        String name = Long.toString(shard.newId());
        shard.write(Table.WAKES, name, out);
        return new Wakes(shard, name, slots.get(0).due());
    }

    static Wakes restore(Shard shard, String name, byte[] stored) {
        return new Wakes(shard, name, FormatVersion.open(stored).readLong());
    }

    long nextDue() {
        return nextDue;
    }

    /** The key that is due at {@link #nextDue}, which then moves on. */
    String take() {
        if (unread == null) {
            unread = shard.read(Table.WAKES, name);
            nextDue = unread.readLong();
        }
        String key = unread.readString();
        if (unread.hasMore()) {
            nextDue += unread.readLong();
        } else {
            nextDue = Long.MAX_VALUE;
        }
        return key;
    }

    boolean isSpent() {
        return nextDue == Long.MAX_VALUE;
    }
}
