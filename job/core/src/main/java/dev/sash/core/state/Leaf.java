package dev.sash.core.state;

import dev.sash.core.aggregate.Totals;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.Utf8;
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
        keyGroup.charge(WEIGHT);
        return leaf;
    }

    byte[] block() {
        return block;
    }

    @Override
    @Nullable
    Page add(KeyGroupState keyGroup, long time, long units, long attos, @Nullable Utf8 text) {
        load(keyGroup);
        change(keyGroup, RecordBlock.add(block, time, units, attos, text));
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
    void total(KeyGroupState keyGroup, long from, long to, boolean extremes, Totals into) {
        load(keyGroup);
        RecordBlockTotals.addUp(block, from, to, extremes, into);
    }

    @Override
    void forEach(KeyGroupState keyGroup, long from, long to, Visitor visitor) {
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
    void forgetTexts(KeyGroupState keyGroup, long time) {
        block = keyGroup.swap(block, RecordBlock.forgetTexts(block, time));
    }

    @Override
    int touch(boolean due) {
        return RecordBlock.touch(block, due);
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
    void readContent(ByteReader in) {
        block = RecordBlockFormat.read(in);
        size = RecordBlock.count(block);
    }

    @Override
    void clearContent() {
        block = RecordBlock.EMPTY;
    }

    private void change(KeyGroupState keyGroup, byte[] changed) {
        block = keyGroup.swap(block, changed);
        size = RecordBlock.count(block);
        first = RecordBlock.first(block);
        last = RecordBlock.last(block);
        markChanged();
    }
}
