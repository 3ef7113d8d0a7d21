package dev.sash.core.store;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.FormatVersion;
import dev.sash.core.store.Disk.Table;
import dev.sash.core.value.Times;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The keys that move together when a job is rescaled. Each key is either in memory and in the log,
 * or spilled. Pages on disk change only when the log is replaced, since a replay builds on them.
 */
final class Shard {
    private static final String HEADER = "header";

    static final long NOT_RESCHEDULED = Long.MAX_VALUE;

    final Log log = new Log(this);
    final int number;

    /** The time by which every slot is yet to be made due. */
    long allDueBy = NOT_RESCHEDULED;

    private final Store store;
    private final Disk disk;

    private final List<Long> freedPages = new ArrayList<>();
    private Slots slots = new Slots();
    private long weight;
    private long lastId;
    private long spilledKeys;
    private int storedWakes;
    private long restoredTime = Times.START;
    private boolean hasHeader;

    Shard(Store store, Disk disk, int number) {
        this.store = store;
        this.disk = disk;
        this.number = number;
    }

    /** A restored slot is due at once, which lets its pipeline work out when it is really due, or when the header says. */
    void restore() {
        byte[] header = disk.get(number, Table.LOG, HEADER);
        if (header == null) {
            return;
        }
        hasHeader = true;
        ByteReader in = FormatVersion.open(header);
        restoredTime = in.readLong();
        lastId = in.readCount();
        spilledKeys = in.readCount();
        log.replay(in.readSize());
        slots.all().forEach(slot -> store.agenda.dueBy(slot, restoredTime + 1));
        if (in.version() > 1) {
            allDueBy = in.readLong();
            while (in.hasMore()) {
                store.agenda.dueBy(slotInMemory(in.readString()), restoredTime - in.readCount());
            }
        }
        disk.forEach(number, Table.WAKES, (name, stored) -> schedule(Wakes.restore(this, name, stored)));
    }

    /** @param firstDue no slot is due before it */
    void snapshot(long storeTime, long firstDue) {
        long time = Math.max(storeTime, restoredTime);
        slots.shrink();
        int chunks = log.seal(slots);
        if (chunks > 0 || spilledKeys > 0 || storedWakes > 0) {
            ByteWriter out = new ByteWriter();
            out.writeLong(time);
            out.writeCount(lastId);
            out.writeCount(spilledKeys);
            out.writeCount(chunks);
            out.writeLong(allDueBy);
            if (firstDue <= time) {
                writeOverdue(time, out);
            }
            write(Table.LOG, HEADER, out);
            hasHeader = true;
        } else if (hasHeader) {
            remove(Table.LOG, HEADER);
            hasHeader = false;
        }
    }

    /** The slots in memory that have yet to ring for that time. A spilled one has its due beside it. */
    private void writeOverdue(long time, ByteWriter out) {
        for (Slot slot : slots.all()) {
            if (slot.due() <= time && slot.due() < Times.END) {
                out.writeString(slot.key());
                out.writeCount(time - slot.due());
            }
        }
    }

    /** From memory, or from disk, or new. */
    Slot slot(String key, int hash) {
        Slot slot = slots.get(key, hash);
        if (slot != null) {
            return slot;
        }
        byte[] spilled = spilledKeys == 0 ? null : disk.get(number, Table.KEYS, key);
        if (spilled == null) {
            return create(key, hash);
        }
        slot = load(key, spilled);
        store.agenda.dueBy(slot, dueOf(spilled));
        return slot;
    }

    Slot slotInMemory(String key) {
        int hash = KeyHash.of(key);
        Slot slot = slots.get(key, hash);
        return slot == null ? create(key, hash) : slot;
    }

    /** The first slot that a look-up of that hash reads. */
    @Nullable
    Slot chain(int hash) {
        return slots.chain(hash);
    }

    void forget(Slot slot) {
        slots.remove(slot);
        store.agenda.remove(slot);
        charge(-slot.ownWeight());
    }

    List<String> keys() {
        List<String> keys = new ArrayList<>();
        slots.all().forEach(slot -> keys.add(slot.key()));
        disk.forEach(number, Table.KEYS, (key, stored) -> keys.add(key));
        return keys;
    }

    /** Moves every slot to disk. The busy ones soon come back, with only the pages that they use. */
    void spill() {
        log.lapse();
        deleteFreedPages();
        List<Slot> waiting = new ArrayList<>();
        ByteWriter out = new ByteWriter();
        List<Slot> all = slots.all();
        for (Slot slot : all) {
            // A key that is spilled often must not pile up wakes for one distant expiry.
            if (slot.due() < Times.END
                    && (slot.due() != slot.storedWake || slot.due() <= Math.max(store.time(), restoredTime))) {
                waiting.add(slot);
                slot.storedWake = Math.max(slot.storedWake, slot.due());
            }
            slot.prepareToSpill();
            out.clear();
            out.writeLong(slot.due());
            out.writeLong(slot.storedWake);
            slot.writeTo(out);
            write(Table.KEYS, slot.key(), out);
        }
        waiting.sort(Comparator.comparingLong(Slot::due));
        for (int from = 0; from < waiting.size(); from += Wakes.CAPACITY) {
            schedule(Wakes.write(this, waiting.subList(from, Math.min(waiting.size(), from + Wakes.CAPACITY))));
        }
        all.forEach(store.agenda::remove);
        spilledKeys += all.size();
        slots = new Slots();
        charge(-weight);
    }

    /** Takes the next wake, and brings its key back to memory. Null if the wake is void. */
    @Nullable
    Slot wake(Wakes wakes) {
        long due = wakes.nextDue();
        String key = wakes.take();
        if (wakes.isSpent()) {
            remove(Table.WAKES, wakes.name);
            storedWakes--;
        } else {
            store.agenda.dueBy(wakes, wakes.nextDue());
        }
        byte[] spilled = slots.get(key, KeyHash.of(key)) != null ? null : disk.get(number, Table.KEYS, key);
        return spilled != null && dueOf(spilled) == due ? load(key, spilled) : null;
    }

    private void schedule(Wakes wakes) {
        storedWakes++;
        store.agenda.dueBy(wakes, wakes.nextDue());
    }

    private Slot create(String key, int hash) {
        Slot slot = new Slot(this, key, hash);
        slots.add(slot);
        charge(slot.ownWeight());
        return slot;
    }

    private Slot load(String key, byte[] spilled) {
        remove(Table.KEYS, key);
        spilledKeys--;
        ByteReader in = FormatVersion.open(spilled);
        in.readLong(); // Its due.
        Slot slot = slotInMemory(key);
        slot.storedWake = in.readLong();
        slot.readFrom(in);
        log.loaded(slot);
        return slot;
    }

    private static long dueOf(byte[] spilled) {
        return FormatVersion.open(spilled).readLong();
    }

    void charge(long more) {
        weight += more;
        store.charge(more);
    }

    /** Accounts for a run that takes the place of another, and returns it. */
    byte[] swap(byte[] old, byte[] run) {
        charge(Run.weight(run) - Run.weight(old));
        return run;
    }

    long weight() {
        return weight;
    }

    long spilledKeys() {
        return spilledKeys;
    }

    boolean isOverBudget() {
        return store.isOverBudget();
    }

    @Nullable
    Note readNote(ByteReader in) {
        return store.readNote(in);
    }

    long newId() {
        return ++lastId;
    }

    ByteReader readPage(long id) {
        return read(Table.PAGES, Long.toString(id));
    }

    void writePage(long id, ByteWriter content) {
        write(Table.PAGES, Long.toString(id), content);
    }

    void freePage(long id) {
        freedPages.add(id);
    }

    void deleteFreedPages() {
        freedPages.forEach(id -> remove(Table.PAGES, Long.toString(id)));
        freedPages.clear();
    }

    ByteReader read(Table table, String name) {
        return FormatVersion.open(Objects.requireNonNull(
                disk.get(number, table, name),
                () -> "stored state is incomplete: " + table + " " + name + " of shard " + number));
    }

    void write(Table table, String name, ByteWriter value) {
        disk.put(number, table, name, FormatVersion.tagged(value));
    }

    void remove(Table table, String name) {
        disk.remove(number, table, name);
    }
}
