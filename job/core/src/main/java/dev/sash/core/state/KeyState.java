package dev.sash.core.state;

import dev.sash.core.aggregate.Totals;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteSlice;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.value.Times;
import org.jspecify.annotations.Nullable;

/**
 * The state of one key: up to three {@link Series} of records, {@link KeyMetadata}, and one timer. A record is a time,
 * two longs A and B, and perhaps bytes; the series' owner gives them their meaning. Ranges include both ends.
 *
 * <ul>
 *   <li>A series is in order of time and then of arrival.
 *   <li>It is one {@link RecordBlock}, which costs the fewest cache misses, or a tree of {@link Page}s, never both. It
 *       becomes a tree when some work on the block would take long.
 *   <li>Every change but {@link #freeBytes} is reported to the {@link Changelog}.
 *   <li>The object is valid from {@link Store#acquire} to {@link Store#release}, which may spill or remove it.
 * </ul>
 */
public final class KeyState extends TimerQueue.Entry {
    private static final int WEIGHT = 144;

    /** Fewer records are added up as quickly as a {@link RunningTotal} moves. */
    private static final int RUNNING_TOTAL_FROM = 24;

    /** The most records that are moved or added up one by one, time and again. */
    private static final int LONG_WORK = 192;

    private static final long NEVER_SPILLED = Times.START;

    final KeyGroupState keyGroup;
    final int hash;

    @Nullable
    KeyState nextInChain;

    boolean metadataAwaitsChangelog;

    /** The latest timer that an earlier spill has stored for this key. */
    long spilledTimer = NEVER_SPILLED;

    /** Not a String, which would be one more object to collect and one more cache miss. */
    private final char[] key;

    private byte[] firstBlock = RecordBlock.EMPTY;
    private byte[] secondBlock = RecordBlock.EMPTY;
    private byte[] thirdBlock = RecordBlock.EMPTY;
    private @Nullable Branch firstTree;
    private @Nullable Branch secondTree;
    private @Nullable Branch thirdTree;
    private @Nullable RunningTotal running;
    private @Nullable KeyMetadata metadata;
    private int metadataWeight;

    KeyState(KeyGroupState keyGroup, String key, int hash) {
        this.keyGroup = keyGroup;
        this.key = key.toCharArray();
        this.hash = hash;
    }

    public String key() {
        return new String(key);
    }

    public int keyGroupNumber() {
        return keyGroup.number;
    }

    int keyLength() {
        return key.length;
    }

    boolean hasKey(String other) {
        boolean same = other.length() == key.length;
        for (int at = 0; same && at < key.length; at++) {
            same = key[at] == other.charAt(at);
        }
        return same;
    }

    /** {@code longB} must be in [0, 2^62). */
    public void add(Series series, long time, long longA, long longB, @Nullable ByteSlice bytes) {
        keyGroup.changelog.added(this, series, time, longA, longB, bytes);
        if (running != null && running.series == series) {
            running.added(time, longA, longB);
        }
        Branch tree = tree(series);
        if (tree != null) {
            Page right = tree.add(keyGroup, time, longA, longB, bytes);
            if (right != null) {
                setTree(series, Branch.of(keyGroup, tree, right));
            }
            return;
        }
        byte[] block = RecordBlock.add(block(series), time, longA, longB, bytes);
        setBlock(series, block);
        int count = RecordBlock.count(block);
        int longest = bytes == null ? Branch.LONGEST_BLOCK : Leaf.CAPACITY; // Bytes make a block costly to copy.
        if (count >= longest || (count > LONG_WORK && RecordBlock.countAfter(block, time) > LONG_WORK)) {
            makeTree(series);
        }
    }

    public void dropBefore(Series series, long time) {
        if (first(series) >= time) {
            return;
        }
        keyGroup.changelog.dropped(this, series, time);
        if (running != null && running.series == series && running.reachesBefore(time)) {
            running = null;
        }
        Branch tree = tree(series);
        if (tree == null) {
            setBlock(series, RecordBlock.dropBefore(block(series), time));
        } else if (tree.last < time) {
            tree.discard(keyGroup);
            removeTree(series, tree);
        } else {
            tree.dropBefore(keyGroup, time);
            Page root = tree.withoutSpareLevels(keyGroup);
            if (root instanceof Leaf leaf) {
                removeTree(series, leaf);
                setBlock(series, leaf.block());
            } else {
                setTree(series, (Branch) root);
            }
        }
    }

    /** Frees the bytes of the records of one time, which are needed no more. A restore may bring them back. */
    public void freeBytes(Series series, long time) {
        Branch tree = tree(series);
        if (tree == null) {
            setBlock(series, RecordBlock.freeBytes(block(series), time));
        } else {
            tree.freeBytes(keyGroup, time);
        }
    }

    /** Adds up a range of {@link AmountCells}, for the accumulators that the totals have. They must be empty. */
    public Totals total(Series series, long from, long to, Totals into) {
        if (tree(series) == null && RecordBlock.count(block(series)) < RUNNING_TOTAL_FROM) {
            addUp(series, from, to, into);
            return into;
        }
        if (running == null || running.series != series || running.yieldsTo(from, to)) {
            running = new RunningTotal(this, series, from, to, into);
        }
        running.total(this, from, to, into);
        return into;
    }

    /** For a range that a {@link RunningTotal} could not step to. The totals must be empty. */
    void addUpAgain(Series series, long from, long to, Totals into) {
        addUp(series, from, to, into);
        if (into.count() > LONG_WORK && tree(series) == null) {
            makeTree(series);
        }
    }

    void addUp(Series series, long from, long to, Totals into) {
        Branch tree = tree(series);
        if (tree == null) {
            AmountCells.addUp(block(series), from, to, into);
        } else {
            tree.total(keyGroup, from, to, into);
        }
    }

    public void forEach(Series series, long from, long to, CellVisitor visitor) {
        Branch tree = tree(series);
        if (tree == null) {
            RecordBlock.forEach(block(series), from, to, visitor);
        } else {
            tree.forEach(keyGroup, from, to, visitor);
        }
    }

    public boolean isEmpty(Series series) {
        return first(series) == Series.NO_NEXT;
    }

    /** {@link Series#NO_NEXT} if the series is empty. */
    public long first(Series series) {
        Branch tree = tree(series);
        return tree == null ? RecordBlock.first(block(series)) : tree.first;
    }

    /** {@link Series#NO_NEXT} if there is none. */
    public long firstAtOrAfter(Series series, long time) {
        Branch tree = tree(series);
        return tree == null ? RecordBlock.firstAtOrAfter(block(series), time) : tree.firstAtOrAfter(keyGroup, time);
    }

    /** {@link Series#NO_PREVIOUS} if there is none. */
    public long lastAtOrBefore(Series series, long time) {
        Branch tree = tree(series);
        return tree == null ? RecordBlock.lastAtOrBefore(block(series), time) : tree.lastAtOrBefore(keyGroup, time);
    }

    public @Nullable KeyMetadata metadata() {
        return metadata;
    }

    /** Also to be called after each change to the metadata in place. */
    public void setMetadata(@Nullable KeyMetadata changed) {
        int weight = changed == null ? 0 : (int) Math.min(Integer.MAX_VALUE, changed.weight());
        keyGroup.addWeight((long) weight - metadataWeight);
        metadata = changed;
        metadataWeight = weight;
        keyGroup.changelog.metadataChanged(this, weight);
    }

    boolean isEmpty() {
        return metadata == null
                && firstTree == null
                && secondTree == null
                && thirdTree == null
                && RecordBlock.count(firstBlock) + RecordBlock.count(secondBlock) + RecordBlock.count(thirdBlock) == 0;
    }

    /** Without its records and its metadata. */
    long ownWeight() {
        return WEIGHT + 2L * key.length;
    }

    @Override
    int prefetch(boolean due) {
        // A key that is due may be removed, which reads its chain from the start.
        KeyState next = due ? keyGroup.chain(hash) : nextInChain;
        return firstBlock.length
                + secondBlock.length
                + key.length
                + (firstTree == null ? 0 : firstTree.prefetchChildren(due))
                + (running == null ? 0 : running.prefetch())
                + (next == null ? 0 : next.hash);
    }

    @Override
    int prefetchRecords(boolean due) {
        return (firstTree == null ? RecordBlock.prefetch(firstBlock, due) : firstTree.prefetch(due))
                + RecordBlock.prefetch(secondBlock, false);
    }

    /** Lets a long series come back from disk a page at a time. */
    void splitLongBlocks() {
        for (Series series : Series.ALL) {
            if (RecordBlock.count(block(series)) > LONG_WORK) {
                makeTree(series);
            }
        }
    }

    void writeTo(ByteWriter out) {
        for (Series series : Series.ALL) {
            Branch tree = tree(series);
            out.writeBoolean(tree != null);
            if (tree == null) {
                RecordBlockFormat.write(block(series), out);
            } else {
                tree.writeContent(keyGroup, out);
            }
        }
        writeMetadata(out);
    }

    /** For a key that is still empty. */
    void readFrom(ByteReader in) {
        long before = keyGroup.weight() - ownWeight();
        for (Series series : Series.ALL) {
            if (in.readBoolean()) {
                Branch tree = new Branch();
                tree.readContent(keyGroup, in);
                keyGroup.addWeight(Page.WEIGHT + tree.contentWeight());
                setTree(series, tree);
            } else {
                setBlock(series, RecordBlockFormat.read(in));
            }
        }
        if (in.readBoolean()) {
            setMetadata(keyGroup.store.metadataReader.apply(in));
        }
        keyGroup.changelog.grew(keyGroup.weight() - before);
    }

    void writeMetadata(ByteWriter out) {
        out.writeBoolean(metadata != null);
        if (metadata != null) {
            metadata.writeTo(out);
        }
    }

    private byte[] block(Series series) {
        return series == Series.FIRST ? firstBlock : series == Series.SECOND ? secondBlock : thirdBlock;
    }

    @SuppressWarnings("ReferenceEquality") // Writing an unchanged field would only dirty a card for the collector.
    private void setBlock(Series series, byte[] block) {
        if (block == block(series)) {
            return;
        }
        keyGroup.replaceBlock(block(series), block);
        if (series == Series.FIRST) {
            firstBlock = block;
        } else if (series == Series.SECOND) {
            secondBlock = block;
        } else {
            thirdBlock = block;
        }
    }

    private @Nullable Branch tree(Series series) {
        return series == Series.FIRST ? firstTree : series == Series.SECOND ? secondTree : thirdTree;
    }

    private void setTree(Series series, @Nullable Branch tree) {
        if (series == Series.FIRST) {
            firstTree = tree;
        } else if (series == Series.SECOND) {
            secondTree = tree;
        } else {
            thirdTree = tree;
        }
    }

    private void makeTree(Series series) {
        setTree(series, Branch.ofBlock(keyGroup, block(series)));
        setBlock(series, RecordBlock.EMPTY);
    }

    private void removeTree(Series series, Page root) {
        keyGroup.addWeight(-Page.WEIGHT - root.contentWeight());
        setTree(series, null);
    }
}
