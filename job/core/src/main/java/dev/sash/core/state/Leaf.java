package dev.sash.core.state;

import dev.sash.core.aggregate.Totals;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteSlice;
import dev.sash.core.bytes.ByteWriter;
import org.jspecify.annotations.Nullable;

/** A {@link RecordBlock} as a page of a tree. */
final class Leaf extends Page {
    static final int CAPACITY = 64;

    /** Records that come in order leave nearly full pages behind. */
    static final int FILL = CAPACITY - CAPACITY / 8;

    private byte[] block = RecordBlock.EMPTY;

    static Leaf of(KeyGroupState keyGroup, byte[] block) {
        Leaf leaf = new Leaf();
        leaf.change(keyGroup, block);
        keyGroup.addWeight(WEIGHT);
        return leaf;
    }

    byte[] block() {
        return block;
    }

    @Override
    @Nullable
    Page add(KeyGroupState keyGroup, long time, long longA, long longB, @Nullable ByteSlice bytes) {
        load(keyGroup);
        change(keyGroup, RecordBlock.add(block, time, longA, longB, bytes));
        return size < CAPACITY ? null : split(keyGroup, time == last);
    }

    /** Returns the new right neighbour. */
    private Leaf split(KeyGroupState keyGroup, boolean inOrder) {
        int kept = inOrder ? FILL : size / 2;
        Leaf right = of(keyGroup, RecordBlock.tail(block, kept, CAPACITY));
        change(keyGroup, RecordBlock.slice(block, 0, kept));
        return right;
    }

    @Override
    void total(KeyGroupState keyGroup, long from, long to, Totals into) {
        load(keyGroup);
        AmountCells.addUp(block, from, to, into);
    }

    @Override
    void forEach(KeyGroupState keyGroup, long from, long to, CellVisitor visitor) {
        load(keyGroup);
        RecordBlock.forEach(block, from, to, visitor);
    }

    @Override
    long firstAtOrAfter(KeyGroupState keyGroup, long time) {
        load(keyGroup);
        return RecordBlock.firstAtOrAfter(block, time);
    }

    @Override
    long lastAtOrBefore(KeyGroupState keyGroup, long time) {
        load(keyGroup);
        return RecordBlock.lastAtOrBefore(block, time);
    }

    @Override
    void dropBefore(KeyGroupState keyGroup, long time) {
        load(keyGroup);
        change(keyGroup, RecordBlock.dropBefore(block, time));
    }

    @Override
    void freeBytes(KeyGroupState keyGroup, long time) {
        block = keyGroup.replaceBlock(block, RecordBlock.freeBytes(block, time));
    }

    @Override
    int prefetch(boolean due) {
        return RecordBlock.prefetch(block, due);
    }

    @Override
    long contentWeight() {
        return RecordBlock.weight(block);
    }

    @Override
    void writeContent(KeyGroupState keyGroup, ByteWriter out) {
        RecordBlockFormat.write(block, out);
    }

    @Override
    void readContent(KeyGroupState keyGroup, ByteReader in) {
        block = RecordBlockFormat.read(in);
        size = RecordBlock.count(block);
    }

    @Override
    void clearContent() {
        block = RecordBlock.EMPTY;
    }

    private void change(KeyGroupState keyGroup, byte[] changed) {
        block = keyGroup.replaceBlock(block, changed);
        size = RecordBlock.count(block);
        first = RecordBlock.first(block);
        last = RecordBlock.last(block);
        markChanged();
    }
}
