package dev.sash.core.store;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.Utf8;
import dev.sash.core.store.Disk.Table;
import dev.sash.core.value.Amount;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What rebuilds a shard's memory: an image of its slots, then the changes since, in chunks.
 *
 * <p>Once the log stands for twice what memory holds, it lapses: changes go unlogged, and the next
 * snapshot writes a new image. So a snapshot costs the lesser of what changed and what is held.
 */
final class Log {
    private static final int CHUNK_BYTES = 16 * 1024;
    private static final int CHANGE_WEIGHT = 32;
    private static final int IMAGE = 0;
    private static final int ADDED = 1;
    private static final int DROPPED = 2;
    private static final int NOTED = 3;

    private final Shard shard;
    private final List<Slot> changedNotes = new ArrayList<>();
    private ByteWriter chunk = new ByteWriter();
    private int chunks;
    private long loggedWeight;
    private long sealedWeight;
    private boolean lapsed = true;

    Log(Shard shard) {
        this.shard = shard;
    }

    void added(Slot slot, Lane lane, long time, long units, long attos, @Nullable Utf8 text) {
        grew((long) CHANGE_WEIGHT + slot.keyLength() + (text == null ? 0 : text.length()));
        if (!lapsed) {
            begin(ADDED, slot);
            chunk.writeByte(lane.code);
            chunk.writeLong(time);
            chunk.writeLong(units);
            Amount.writeAttos(attos, chunk);
            chunk.writeOptionalText(text);
        }
    }

    void dropped(Slot slot, Lane lane, long before) {
        grew((long) CHANGE_WEIGHT + slot.keyLength());
        if (!lapsed) {
            begin(DROPPED, slot);
            chunk.writeByte(lane.code);
            chunk.writeLong(before);
        }
    }

    /** A note may change with every record, so it is written once, at the snapshot. */
    void noted(Slot slot, long weight) {
        if (!lapsed && !slot.noteAwaitsLog) {
            slot.noteAwaitsLog = true;
            changedNotes.add(slot);
            grew(CHANGE_WEIGHT + weight);
        }
    }

    /** For a slot that has just been read, and so has no changed page to save. */
    void loaded(Slot slot) {
        if (!lapsed) {
            writeImage(slot);
        }
    }

    /** Counts what the log stands for, or would if it had not lapsed, in the units of the memory that it rebuilds. */
    void grew(long weight) {
        loggedWeight += weight;
        if (!lapsed && isTooLong()) {
            lapse();
        }
    }

    void lapse() {
        lapsed = true;
        chunk.clear();
        changedNotes.forEach(slot -> slot.noteAwaitsLog = false);
        changedNotes.clear();
    }

    /** Puts all of the log on disk, and returns the number of its chunks. */
    int seal(Slots slots) {
        // At that pace the log would only lapse again, so it is not begun.
        boolean turnsOverQuickly = loggedWeight - sealedWeight > shard.weight() && chunks > 0;
        if (lapsed || isTooLong()) {
            lapse();
            for (; chunks > 0; chunks--) {
                shard.remove(Table.LOG, Integer.toString(chunks - 1));
            }
            shard.deleteFreedPages();
            new ReadAhead().forEach(slots.all(), this::writeImage);
            loggedWeight = shard.weight();
            lapsed = turnsOverQuickly;
        }
        for (Slot slot : changedNotes) {
            slot.noteAwaitsLog = false;
            begin(NOTED, slot);
            slot.writeNote(chunk);
        }
        changedNotes.clear();
        closeChunk();
        chunk = new ByteWriter();
        sealedWeight = loggedWeight;
        return chunks;
    }

    /** Rebuilds an empty shard's memory, and carries on from there. */
    void replay(int storedChunks) {
        for (chunks = 0; chunks < storedChunks; chunks++) {
            ByteReader in = shard.read(Table.LOG, Integer.toString(chunks));
            while (in.hasMore()) {
                apply(in.readByte(), shard.slotInMemory(in.readString()), in);
            }
        }
        sealedWeight = loggedWeight;
        lapsed = false;
    }

    private void apply(int change, Slot slot, ByteReader in) {
        switch (change) {
            case IMAGE -> slot.readFrom(in);
            case ADDED ->
                slot.add(
                        Lane.ALL[in.readByte()],
                        in.readLong(),
                        in.readLong(),
                        Amount.readAttos(in),
                        in.readOptionalText());
            case DROPPED -> slot.dropBefore(Lane.ALL[in.readByte()], in.readLong());
            case NOTED -> {
                Note note = in.readBoolean() ? shard.readNote(in) : null;
                slot.setNote(note);
                grew(CHANGE_WEIGHT + (note == null ? 0 : note.weight()));
            }
            default -> throw new IllegalStateException("unknown change in the log: " + change);
        }
        if (slot.isEmpty()) {
            shard.forget(slot);
        }
    }

    private boolean isTooLong() {
        return loggedWeight > 2 * shard.weight();
    }

    private void writeImage(Slot slot) {
        begin(IMAGE, slot);
        slot.writeTo(chunk);
    }

    private void begin(int change, Slot slot) {
        if (chunk.size() >= CHUNK_BYTES) {
            closeChunk();
        }
        chunk.writeByte(change);
        chunk.writeString(slot.key());
    }

    private void closeChunk() {
        if (chunk.size() > 0) {
            shard.write(Table.LOG, Integer.toString(chunks++), chunk);
            chunk.clear();
        }
    }
}
