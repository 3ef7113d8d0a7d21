package dev.sash.core.state;

import dev.sash.core.aggregate.Totals;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteSlice;
import dev.sash.core.bytes.ByteWriter;
import org.jspecify.annotations.Nullable;

/**
 * A node of a B-tree of records, in order of time and then of arrival. It is never empty. A page
 * below the root may be on disk, with only its bounds and totals in memory. Ranges include both ends.
 */
abstract sealed class Page permits Leaf, Branch {
    static final int WEIGHT = 176;

    private static final long UNSAVED = 0;

    long first;
    long last;

    /** How many records or children are in memory: none while the page is on disk. */
    int size;

    /** Whether its content differs from what is stored. If so, the same holds for every page above it. */
    boolean changed = true;

    private long id = UNSAVED;
    private @Nullable Totals totals;

    /** Returns a new right neighbour if the page had to split. */
    abstract @Nullable Page add(KeyGroupState keyGroup, long time, long longA, long longB, @Nullable ByteSlice bytes);

    abstract void total(KeyGroupState keyGroup, long from, long to, Totals into);

    abstract void forEach(KeyGroupState keyGroup, long from, long to, CellVisitor visitor);

    abstract long firstAtOrAfter(KeyGroupState keyGroup, long time);

    abstract long lastAtOrBefore(KeyGroupState keyGroup, long time);

    /** For a time that is not after {@link #last}. */
    abstract void dropBefore(KeyGroupState keyGroup, long time);

    abstract void freeBytes(KeyGroupState keyGroup, long time);

    /** Reads where the newest records are and, for a key that is due, where its window begins. See {@link Prefetcher}. */
    abstract int prefetch(boolean due);

    /** Roughly the bytes of heap that its records or children take. */
    abstract long contentWeight();

    /** Saves the changed pages below, and writes what is needed to find them. */
    abstract void writeContent(KeyGroupState keyGroup, ByteWriter out);

    abstract void readContent(KeyGroupState keyGroup, ByteReader in);

    abstract void clearContent();

    /** Gives up its place on disk, and those of the pages below. */
    void discard(KeyGroupState keyGroup) {
        deleteStored(keyGroup);
    }

    final void deleteStored(KeyGroupState keyGroup) {
        if (id != UNSAVED) {
            keyGroup.freePage(id);
            id = UNSAVED;
            changed = true;
        }
    }

    final void load(KeyGroupState keyGroup) {
        if (size == 0) {
            readContent(keyGroup, keyGroup.readPage(id));
            keyGroup.addWeight(contentWeight());
        }
    }

    /** For a page that was on disk before the caller read it. */
    final void unloadIfOverBudget(KeyGroupState keyGroup) {
        if (!changed && keyGroup.store.isOverBudget()) {
            keyGroup.addWeight(-contentWeight());
            clearContent();
            size = 0;
        }
    }

    final void markChanged() {
        changed = true;
        totals = null;
    }

    final boolean hasTotals(Totals wanted) {
        return totals != null && totals.covers(wanted);
    }

    /**
     * Of all its records. They serve the standard aggregators, since the aggregates may change across a restore, and
     * every other one that has been wanted since the page last changed.
     */
    final Totals totals(KeyGroupState keyGroup, Totals wanted) {
        Totals known = totals;
        if (known == null || !known.covers(wanted)) {
            boolean wasOnDisk = size == 0;
            known = (known == null ? Totals.standard() : known.emptyCopy()).includeKindsOf(wanted);
            total(keyGroup, first, last, known);
            totals = known;
            if (wasOnDisk) {
                unloadIfOverBudget(keyGroup);
            }
        }
        return known;
    }

    final void writeAsChild(KeyGroupState keyGroup, ByteWriter out) {
        if (changed) {
            ByteWriter content = new ByteWriter();
            writeContent(keyGroup, content);
            id = id == UNSAVED ? keyGroup.newId() : id;
            keyGroup.writePage(id, content);
            changed = false;
        }
        out.writeBoolean(this instanceof Leaf);
        out.writeCount(id);
        out.writeLong(first);
        out.writeCount(last - first);
        (totals == null ? totals(keyGroup, Totals.standard()) : totals).writeTo(out);
    }

    static Page readAsChild(KeyGroupState keyGroup, ByteReader in) {
        Page page = in.readBoolean() ? new Leaf() : new Branch();
        page.id = in.readCount();
        page.first = in.readLong();
        page.last = page.first + in.readCount();
        page.totals = Totals.readFrom(in, keyGroup.store.aggregators);
        page.changed = false;
        return page;
    }
}
