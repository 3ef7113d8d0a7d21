package dev.sash.core.state;

import dev.sash.core.aggregate.Totals;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.Utf8;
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

    private long id = UNSAVED;
    private boolean changed = true;
    private @Nullable Totals totals;

    /** Returns a new right neighbour if the page had to split. */
    abstract @Nullable Page add(KeyGroupState keyGroup, long time, long units, long attos, @Nullable Utf8 text);

    abstract void total(KeyGroupState keyGroup, long from, long to, boolean extremes, Totals into);

    abstract void forEach(KeyGroupState keyGroup, long from, long to, Visitor visitor);

    abstract long firstAtOrAfter(KeyGroupState keyGroup, long time);

    abstract long lastAtOrBefore(KeyGroupState keyGroup, long time);

    /** For a time that is not after {@link #last}. */
    abstract void dropBefore(KeyGroupState keyGroup, long time);

    abstract void forgetTexts(KeyGroupState keyGroup, long time);

    /** Reads where the newest records are and, for a key that is due, where its window begins. See {@link ReadAhead}. */
    abstract int touch(boolean due);

    /** Roughly the bytes of heap that its records or children take. */
    abstract long contentWeight();

    /** Saves the changed pages below, and writes what is needed to find them. */
    abstract void writeContent(KeyGroupState keyGroup, ByteWriter out);

    abstract void readContent(ByteReader in);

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
            readContent(keyGroup.readPage(id));
            keyGroup.charge(contentWeight());
        }
    }

    /** For a page that has only been read since it was loaded. */
    final void unload(KeyGroupState keyGroup) {
        keyGroup.charge(-contentWeight());
        clearContent();
        size = 0;
    }

    final void markChanged() {
        changed = true;
        totals = null;
    }

    /** Of all its records, with extremes, since the aggregates may change across a restore. */
    final Totals totals(KeyGroupState keyGroup) {
        Totals known = totals;
        if (known == null) {
            known = new Totals();
            total(keyGroup, first, last, true, known);
            totals = known;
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
        totals(keyGroup).writeTo(out);
    }

    static Page readAsChild(ByteReader in) {
        Page page = in.readBoolean() ? new Leaf() : new Branch();
        page.id = in.readCount();
        page.first = in.readLong();
        page.last = page.first + in.readCount();
        page.totals = Totals.readFrom(in);
        page.changed = false;
        return page;
    }
}
