package dev.sash.core.state;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteSlice;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.state.StateTables.Table;
import dev.sash.core.value.Amount;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What rebuilds a key group's memory: an image of its keys, then the changes since, in chunks.
 *
 * <p>Once it has recorded twice the weight that memory holds, it is suspended: changes are not recorded, and the next
 * snapshot writes a new image. So a snapshot costs the lesser of what changed and what is held.
 */
final class Changelog {
    private static final int CHUNK_BYTES = 16 * 1024;
    private static final int CHANGE_WEIGHT = 32;
    private static final int IMAGE = 0;
    private static final int ADDED = 1;
    private static final int DROPPED = 2;
    private static final int METADATA = 3;

    private final KeyGroupState keyGroup;
    private final List<KeyState> changedMetadata = new ArrayList<>();
    private ByteWriter chunk = new ByteWriter();
    private int chunks;
    private long loggedWeight;
    private long sealedWeight;
    private boolean suspended = true;

    Changelog(KeyGroupState keyGroup) {
        this.keyGroup = keyGroup;
    }

    void added(KeyState state, Series series, long time, long longA, long longB, @Nullable ByteSlice bytes) {
        grew((long) CHANGE_WEIGHT + state.keyLength() + (bytes == null ? 0 : bytes.length()));
        if (!suspended) {
            begin(ADDED, state);
            chunk.writeByte(series.code);
            chunk.writeLong(time);
            chunk.writeLong(longA);
            Amount.writeAttos(longB, chunk);
            chunk.writeOptionalSlice(bytes);
        }
    }

    void dropped(KeyState state, Series series, long before) {
        grew((long) CHANGE_WEIGHT + state.keyLength());
        if (!suspended) {
            begin(DROPPED, state);
            chunk.writeByte(series.code);
            chunk.writeLong(before);
        }
    }

    /** Metadata may change with every record, so it is written once, at the snapshot. */
    void metadataChanged(KeyState state, long weight) {
        if (!suspended && !state.metadataAwaitsChangelog) {
            state.metadataAwaitsChangelog = true;
            changedMetadata.add(state);
            grew(CHANGE_WEIGHT + weight);
        }
    }

    /** For a key that has just been read, and so has no changed page to save. */
    void loaded(KeyState state) {
        if (!suspended) {
            writeImage(state);
        }
    }

    /** Adds to the recorded weight, in bytes of the memory that it rebuilds. It also counts while suspended. */
    void grew(long weight) {
        loggedWeight += weight;
        if (!suspended && isTooLong()) {
            suspend();
        }
    }

    void suspend() {
        suspended = true;
        chunk.clear();
        changedMetadata.forEach(state -> state.metadataAwaitsChangelog = false);
        changedMetadata.clear();
    }

    /** Stores all of the changelog, and returns the number of its chunks. */
    int seal(KeyStateMap states) {
        // At that pace the changelog would only be suspended again, so it is not begun.
        boolean turnsOverQuickly = loggedWeight - sealedWeight > keyGroup.weight() && chunks > 0;
        if (suspended || isTooLong()) {
            suspend();
            for (; chunks > 0; chunks--) {
                keyGroup.remove(Table.CHANGELOG, Integer.toString(chunks - 1));
            }
            keyGroup.deleteFreedPages();
            new Prefetcher().forEach(states.all(), this::writeImage);
            loggedWeight = keyGroup.weight();
            suspended = turnsOverQuickly;
        }
        for (KeyState state : changedMetadata) {
            state.metadataAwaitsChangelog = false;
            begin(METADATA, state);
            state.writeMetadata(chunk);
        }
        changedMetadata.clear();
        closeChunk();
        chunk = new ByteWriter();
        sealedWeight = loggedWeight;
        return chunks;
    }

    /** Rebuilds an empty key group's memory, and carries on from there. */
    void replay(int storedChunks) {
        for (chunks = 0; chunks < storedChunks; chunks++) {
            ByteReader in = keyGroup.read(Table.CHANGELOG, Integer.toString(chunks));
            while (in.hasMore()) {
                apply(in.readByte(), keyGroup.stateInMemory(in.readString()), in);
            }
        }
        sealedWeight = loggedWeight;
        suspended = false;
    }

    private void apply(int change, KeyState state, ByteReader in) {
        switch (change) {
            case IMAGE -> state.readFrom(in);
            case ADDED ->
                state.add(
                        Series.ALL[in.readByte()],
                        in.readLong(),
                        in.readLong(),
                        Amount.readAttos(in),
                        in.readOptionalSlice());
            case DROPPED -> state.dropBefore(Series.ALL[in.readByte()], in.readLong());
            case METADATA -> {
                KeyMetadata metadata = in.readBoolean() ? keyGroup.store.metadataReader.apply(in) : null;
                state.setMetadata(metadata);
                grew(CHANGE_WEIGHT + (metadata == null ? 0 : metadata.weight()));
            }
            default -> throw new IllegalStateException("unknown change in the log: " + change);
        }
        if (state.isEmpty()) {
            keyGroup.removeKey(state);
        }
    }

    private boolean isTooLong() {
        return loggedWeight > 2 * keyGroup.weight();
    }

    private void writeImage(KeyState state) {
        begin(IMAGE, state);
        state.writeTo(chunk);
    }

    private void begin(int change, KeyState state) {
        if (chunk.size() >= CHUNK_BYTES) {
            closeChunk();
        }
        chunk.writeByte(change);
        chunk.writeString(state.key());
    }

    private void closeChunk() {
        if (chunk.size() > 0) {
            keyGroup.write(Table.CHANGELOG, Integer.toString(chunks++), chunk);
            chunk.clear();
        }
    }
}
