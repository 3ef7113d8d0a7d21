package dev.sash.core.state;

import dev.sash.core.aggregate.Totals;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteSlice;
import dev.sash.core.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pages in order. A range's total reads only the two pages at its edges, and takes the others' totals whole. */
final class Branch extends Page {
    private static final int CAPACITY = 32;

    /** The most records that {@link #ofBlock} takes. */
    static final int LONGEST_BLOCK = (CAPACITY - 1) * Leaf.FILL;

    private static final Page[] NO_CHILDREN = {};

    private Page[] children = NO_CHILDREN;

    /** The totals of the children that the last range covered whole. The next range mostly covers the same. */
    private @Nullable Totals inner;

    private int innerFrom;
    private int innerTo;

    /** The child that was last found away from the newest two: mostly where a window begins. */
    private int mark;

    static Branch of(KeyGroupState keyGroup, Page... pages) {
        Branch branch = new Branch();
        branch.children = Arrays.copyOf(pages, CAPACITY);
        branch.size = pages.length;
        branch.fitBounds();
        keyGroup.addWeight(WEIGHT);
        return branch;
    }

    /** The tree that takes over from the only block of a series. */
    static Branch ofBlock(KeyGroupState keyGroup, byte[] block) {
        List<Leaf> leaves = new ArrayList<>();
        for (int from = 0; from < RecordBlock.count(block); from += Leaf.FILL) {
            leaves.add(Leaf.of(
                    keyGroup, RecordBlock.slice(block, from, Math.min(RecordBlock.count(block), from + Leaf.FILL))));
        }
        return of(keyGroup, leaves.toArray(Page[]::new));
    }

    /** A root with one child is replaced by it. */
    Page withoutSpareLevels(KeyGroupState keyGroup) {
        if (size > 1) {
            return this;
        }
        Page only = children[0];
        only.load(keyGroup);
        only.deleteStored(keyGroup);
        keyGroup.addWeight(-WEIGHT);
        return only instanceof Branch branch ? branch.withoutSpareLevels(keyGroup) : only;
    }

    @Override
    @Nullable
    Page add(KeyGroupState keyGroup, long time, long longA, long longB, @Nullable ByteSlice bytes) {
        load(keyGroup);
        int at = lastStartingBy(time);
        if (at < innerTo) {
            inner = null;
        }
        Page added = children[at].add(keyGroup, time, longA, longB, bytes);
        if (added != null) {
            System.arraycopy(children, at + 1, children, at + 2, size - at - 1);
            children[at + 1] = added;
            size++;
        }
        if (size < CAPACITY) {
            first = Math.min(first, time);
            last = Math.max(last, time);
            markChanged();
            return null;
        }
        size = CAPACITY / 2;
        inner = null;
        mark = 0;
        Page right = of(keyGroup, Arrays.copyOfRange(children, size, CAPACITY));
        Arrays.fill(children, size, CAPACITY, null);
        fitBounds();
        return right;
    }

    @Override
    void total(KeyGroupState keyGroup, long from, long to, Totals into) {
        load(keyGroup);
        int start = firstReaching(from);
        int end = lastStartingBy(to);
        if (start > end) {
            return;
        }
        totalOfChild(keyGroup, start, from, to, into);
        if (start + 1 < end) {
            into.add(inner(keyGroup, start + 1, end, into));
        }
        if (start < end) {
            totalOfChild(keyGroup, end, from, to, into);
        }
    }

    /** The newest child changes with each record, so its own totals would seldom be of use twice. */
    private void totalOfChild(KeyGroupState keyGroup, int at, long from, long to, Totals into) {
        Page child = children[at];
        if (from <= child.first && child.last <= to && at < size - 1) {
            addWholeChild(keyGroup, child, into);
        } else {
            child.total(keyGroup, from, to, into);
            changed |= child.changed;
        }
    }

    /** A child's totals are stored in this page, which therefore changes when they gain an accumulator. */
    private void addWholeChild(KeyGroupState keyGroup, Page child, Totals into) {
        changed |= !child.hasTotals(into);
        into.add(child.totals(keyGroup, into));
    }

    private Totals inner(KeyGroupState keyGroup, int from, int to, Totals wanted) {
        Totals known = inner;
        if (known == null || from != innerFrom || to != innerTo || !known.covers(wanted)) {
            known = wanted.emptyCopy();
            for (int at = from; at < to; at++) {
                addWholeChild(keyGroup, children[at], known);
            }
            inner = known;
            innerFrom = from;
            innerTo = to;
        }
        return known;
    }

    @Override
    void forEach(KeyGroupState keyGroup, long from, long to, CellVisitor visitor) {
        load(keyGroup);
        for (int at = firstReaching(from); at < size && children[at].first <= to; at++) {
            Page child = children[at];
            boolean wasOnDisk = child.size == 0;
            child.forEach(keyGroup, from, to, visitor);
            // A record may match more than memory holds.
            if (wasOnDisk) {
                child.unloadIfOverBudget(keyGroup);
            }
        }
    }

    @Override
    long firstAtOrAfter(KeyGroupState keyGroup, long time) {
        if (time <= first || time > last) {
            return time <= first ? first : Series.NO_NEXT;
        }
        load(keyGroup);
        return children[firstReaching(time)].firstAtOrAfter(keyGroup, time);
    }

    @Override
    long lastAtOrBefore(KeyGroupState keyGroup, long time) {
        if (time >= last || time < first) {
            return time >= last ? last : Series.NO_PREVIOUS;
        }
        load(keyGroup);
        return children[lastStartingBy(time)].lastAtOrBefore(keyGroup, time);
    }

    @Override
    void dropBefore(KeyGroupState keyGroup, long time) {
        load(keyGroup);
        int dropped = firstReaching(time);
        for (int at = 0; at < dropped; at++) {
            children[at].discard(keyGroup);
            keyGroup.addWeight(-WEIGHT - children[at].contentWeight());
        }
        size -= dropped;
        mark = Math.max(0, mark - dropped);
        inner = null;
        System.arraycopy(children, dropped, children, 0, size);
        Arrays.fill(children, size, size + dropped, null);
        if (children[0].first < time) {
            children[0].dropBefore(keyGroup, time);
        }
        fitBounds();
    }

    @Override
    void freeBytes(KeyGroupState keyGroup, long time) {
        for (int at = size == 0 ? 0 : firstReaching(time); at < size && children[at].first <= time; at++) {
            children[at].freeBytes(keyGroup, time);
        }
    }

    @Override
    void discard(KeyGroupState keyGroup) {
        load(keyGroup);
        for (int at = 0; at < size; at++) {
            children[at].discard(keyGroup);
        }
        deleteStored(keyGroup);
    }

    /** See {@link Prefetcher}. */
    int prefetchChildren(boolean due) {
        return children[size - 1].size + (due ? children[mark].size : 0);
    }

    @Override
    int prefetch(boolean due) {
        return size == 0 ? 0 : children[size - 1].prefetch(false) + (due ? children[mark].prefetch(true) : 0);
    }

    @Override
    long contentWeight() {
        long weight = 0;
        for (int at = 0; at < size; at++) {
            weight += WEIGHT + children[at].contentWeight();
        }
        return weight;
    }

    @Override
    void writeContent(KeyGroupState keyGroup, ByteWriter out) {
        out.writeCount(size);
        for (int at = 0; at < size; at++) {
            children[at].writeAsChild(keyGroup, out);
        }
    }

    @Override
    void readContent(KeyGroupState keyGroup, ByteReader in) {
        size = in.readSize();
        children = new Page[CAPACITY];
        for (int at = 0; at < size; at++) {
            children[at] = readAsChild(keyGroup, in);
        }
        first = children[0].first;
        last = children[size - 1].last;
    }

    @Override
    void clearContent() {
        children = NO_CHILDREN;
        mark = 0;
    }

    /** The first child with a record at or after the time, or {@link #size}. */
    private int firstReaching(long time) {
        int at = lastStartingBy(time - 1);
        return children[at].last < time ? at + 1 : at;
    }

    /** The last child with a record at or before the time, or else the first. It is mostly the newest. */
    private int lastStartingBy(long time) {
        if (size == 1 || children[size - 1].first <= time) {
            return size - 1;
        }
        if (children[mark].first <= time && time < children[mark].last) {
            return mark;
        }
        if (size > 2 && children[size - 2].first <= time) {
            return size - 2;
        }
        int at = 0;
        for (int left = size - 2; left > 1; left -= left / 2) {
            // With no branch, since a busy key's records fall at random.
            at += (left / 2) & (int) ((children[at + left / 2].first - time - 1) >> 63);
        }
        mark = at;
        return at;
    }

    private void fitBounds() {
        first = children[0].first;
        last = children[size - 1].last;
        markChanged();
    }
}
