package dev.sash.core.store;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.Utf8;
import dev.sash.core.value.Totals;
import org.jspecify.annotations.Nullable;

/** A {@link Run} as a page of a tree. */
final class Leaf extends Page {
    static final int CAPACITY = 64;

    /** Records that come in order leave nearly full pages behind. */
    static final int FILL = CAPACITY - CAPACITY / 8;

    private byte[] run = Run.EMPTY;

    static Leaf of(Shard shard, byte[] run) {
        Leaf leaf = new Leaf();
        leaf.change(shard, run);
        shard.charge(WEIGHT);
        return leaf;
    }

    byte[] run() {
        return run;
    }

    @Override
    @Nullable
    Page add(Shard shard, long time, long units, long attos, @Nullable Utf8 text) {
        load(shard);
        change(shard, Run.add(run, time, units, attos, text));
        return size < CAPACITY ? null : split(shard, time == last);
    }

    /** Returns the new right neighbour. */
    private Leaf split(Shard shard, boolean inOrder) {
        int kept = inOrder ? FILL : size / 2;
        Leaf right = of(shard, Run.tail(run, kept, CAPACITY));
        change(shard, Run.slice(run, 0, kept));
        return right;
    }

    @Override
    void total(Shard shard, long from, long to, boolean extremes, Totals into) {
        load(shard);
        RunTotals.addUp(run, from, to, extremes, into);
    }

    @Override
    void forEach(Shard shard, long from, long to, Visitor visitor) {
        load(shard);
        Run.forEach(run, from, to, visitor);
    }

    @Override
    long firstAtOrAfter(Shard shard, long time) {
        load(shard);
        return Run.firstAtOrAfter(run, time);
    }

    @Override
    long lastAtOrBefore(Shard shard, long time) {
        load(shard);
        return Run.lastAtOrBefore(run, time);
    }

    @Override
    void dropBefore(Shard shard, long time) {
        load(shard);
        change(shard, Run.dropBefore(run, time));
    }

    @Override
    void forgetTexts(Shard shard, long time) {
        run = shard.swap(run, Run.forgetTexts(run, time));
    }

    @Override
    int touch(boolean due) {
        return Run.touch(run, due);
    }

    @Override
    long contentWeight() {
        return Run.weight(run);
    }

    @Override
    void writeContent(Shard shard, ByteWriter out) {
        RunFormat.write(run, out);
    }

    @Override
    void readContent(ByteReader in) {
        run = RunFormat.read(in);
        size = Run.count(run);
    }

    @Override
    void clearContent() {
        run = Run.EMPTY;
    }

    private void change(Shard shard, byte[] changed) {
        run = shard.swap(run, changed);
        size = Run.count(run);
        first = Run.first(run);
        last = Run.last(run);
        markChanged();
    }
}
