package dev.sash.core.state;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.FormatVersion;
import dev.sash.core.state.StateTables.Table;
import dev.sash.core.value.Times;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The state of one Flink key group. Each key is either in memory and in the changelog, or spilled. Stored pages change
 * only when the changelog is replaced, since a replay builds on them.
 */
final class KeyGroupState {
    private static final String HEADER = "header";

    static final long NOT_RESCHEDULED = Long.MAX_VALUE;

    final Changelog changelog = new Changelog(this);
    final Store store;
    final int number;

    /** The time to which every key's timer is yet to be brought forward. */
    long rescheduleTo = NOT_RESCHEDULED;

    private final StateTables tables;

    private final List<Long> freedPages = new ArrayList<>();
    private KeyStateMap states = new KeyStateMap();
    private long weight;
    private long lastId;
    private long spilledKeys;
    private int spilledTimerLists;
    private long restoredTime = Times.START;
    private boolean hasHeader;

    KeyGroupState(Store store, StateTables tables, int number) {
        this.store = store;
        this.tables = tables;
        this.number = number;
    }

    /** Timers in memory are not stored, unless overdue. Each key gets one at once, whose handler sets the real one. */
    void restore() {
        byte[] header = tables.get(number, Table.CHANGELOG, HEADER);
        if (header == null) {
            return;
        }
        hasHeader = true;
        ByteReader in = FormatVersion.open(header);
        restoredTime = in.readLong();
        lastId = in.readCount();
        spilledKeys = in.readCount();
        changelog.replay(in.readSize());
        states.all().forEach(state -> store.timers.setIfEarlier(state, restoredTime + 1));
        if (in.version() > 1) {
            rescheduleTo = in.readLong();
            while (in.hasMore()) {
                store.timers.setIfEarlier(stateInMemory(in.readString()), restoredTime - in.readCount());
            }
        }
        tables.forEach(
                number, Table.SPILLED_TIMERS, (name, stored) -> schedule(SpilledTimers.restore(this, name, stored)));
    }

    /** @param firstDue no timer is earlier */
    void snapshot(long storeTime, long firstDue) {
        long time = Math.max(storeTime, restoredTime);
        states.shrink();
        int chunks = changelog.seal(states);
        if (chunks > 0 || spilledKeys > 0 || spilledTimerLists > 0) {
            ByteWriter out = new ByteWriter();
            out.writeLong(time);
            out.writeCount(lastId);
            out.writeCount(spilledKeys);
            out.writeCount(chunks);
            out.writeLong(rescheduleTo);
            if (firstDue <= time) {
                writeOverdue(time, out);
            }
            write(Table.CHANGELOG, HEADER, out);
            hasHeader = true;
        } else if (hasHeader) {
            remove(Table.CHANGELOG, HEADER);
            hasHeader = false;
        }
    }

    /** The timers up to that time that have not fired. A spilled key's timer is stored with the key. */
    private void writeOverdue(long time, ByteWriter out) {
        for (KeyState state : states.all()) {
            if (state.due() <= time && state.due() < Store.NO_TIMER) {
                out.writeString(state.key());
                out.writeCount(time - state.due());
            }
        }
    }

    /** From memory, or from disk, or new. */
    KeyState state(String key, int hash) {
        KeyState state = states.get(key, hash);
        if (state != null) {
            return state;
        }
        byte[] spilled = spilledKeys == 0 ? null : tables.get(number, Table.KEYS, key);
        if (spilled == null) {
            return create(key, hash);
        }
        state = load(key, spilled);
        store.timers.setIfEarlier(state, dueOf(spilled));
        return state;
    }

    KeyState stateInMemory(String key) {
        int hash = KeyHash.of(key);
        KeyState state = states.get(key, hash);
        return state == null ? create(key, hash) : state;
    }

    /** The first state that a look-up of that hash reads. */
    @Nullable
    KeyState chain(int hash) {
        return states.chain(hash);
    }

    void removeKey(KeyState state) {
        states.remove(state);
        store.timers.remove(state);
        addWeight(-state.ownWeight());
    }

    List<String> keys() {
        List<String> keys = new ArrayList<>();
        states.all().forEach(state -> keys.add(state.key()));
        tables.forEach(number, Table.KEYS, (key, stored) -> keys.add(key));
        return keys;
    }

    /** Moves every key to disk. The busy ones soon come back, with only the pages that they use. */
    void spill() {
        changelog.suspend();
        deleteFreedPages();
        List<KeyState> waiting = new ArrayList<>();
        ByteWriter out = new ByteWriter();
        List<KeyState> all = states.all();
        for (KeyState state : all) {
            // A key that is spilled often must not store the same distant timer each time.
            if (state.due() < Store.NO_TIMER
                    && (state.due() != state.spilledTimer || state.due() <= Math.max(store.time(), restoredTime))) {
                waiting.add(state);
                state.spilledTimer = Math.max(state.spilledTimer, state.due());
            }
            state.splitLongBlocks();
            out.clear();
            out.writeLong(state.due());
            out.writeLong(state.spilledTimer);
            state.writeTo(out);
            write(Table.KEYS, state.key(), out);
        }
        waiting.sort(Comparator.comparingLong(KeyState::due));
        for (int from = 0; from < waiting.size(); from += SpilledTimers.CAPACITY) {
            schedule(SpilledTimers.write(
                    this, waiting.subList(from, Math.min(waiting.size(), from + SpilledTimers.CAPACITY))));
        }
        all.forEach(store.timers::remove);
        spilledKeys += all.size();
        states = new KeyStateMap();
        addWeight(-weight);
    }

    /** Takes the list's next timer and loads its key. Null if the key is in memory, or has another timer by now. */
    @Nullable
    KeyState loadNextDue(SpilledTimers spilledTimers) {
        long due = spilledTimers.nextDue();
        String key = spilledTimers.take();
        if (spilledTimers.isExhausted()) {
            remove(Table.SPILLED_TIMERS, spilledTimers.name);
            spilledTimerLists--;
        } else {
            store.timers.setIfEarlier(spilledTimers, spilledTimers.nextDue());
        }
        byte[] spilled = states.get(key, KeyHash.of(key)) != null ? null : tables.get(number, Table.KEYS, key);
        return spilled != null && dueOf(spilled) == due ? load(key, spilled) : null;
    }

    private void schedule(SpilledTimers spilledTimers) {
        spilledTimerLists++;
        store.timers.setIfEarlier(spilledTimers, spilledTimers.nextDue());
    }

    private KeyState create(String key, int hash) {
        KeyState state = new KeyState(this, key, hash);
        states.add(state);
        addWeight(state.ownWeight());
        return state;
    }

    private KeyState load(String key, byte[] spilled) {
        remove(Table.KEYS, key);
        spilledKeys--;
        ByteReader in = FormatVersion.open(spilled);
        in.readLong(); // Its timer.
        KeyState state = stateInMemory(key);
        state.spilledTimer = in.readLong();
        state.readFrom(in);
        changelog.loaded(state);
        return state;
    }

    private static long dueOf(byte[] spilled) {
        return FormatVersion.open(spilled).readLong();
    }

    void addWeight(long more) {
        weight += more;
        store.addWeight(more);
    }

    /** Accounts for a block that takes the place of another, and returns it. */
    byte[] replaceBlock(byte[] old, byte[] block) {
        addWeight(RecordBlock.weight(block) - RecordBlock.weight(old));
        return block;
    }

    long weight() {
        return weight;
    }

    long spilledKeys() {
        return spilledKeys;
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
                tables.get(number, table, name),
                () -> "stored state is incomplete: " + table + " " + name + " of key group " + number));
    }

    void write(Table table, String name, ByteWriter value) {
        tables.put(number, table, name, FormatVersion.tagged(value));
    }

    void remove(Table table, String name) {
        tables.remove(number, table, name);
    }
}
