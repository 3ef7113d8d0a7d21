package dev.sash.core.store;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.Utf8;
import dev.sash.core.value.Times;
import dev.sash.core.value.Totals;
import org.jspecify.annotations.Nullable;

/**
 * All that is stored of one key. A record is a time, two numbers (an amount's parts) and perhaps a
 * text. Ranges include both ends. A slot must not be held once it has been given to {@link Store#keep}.
 *
 * <p>A lane is one {@link Run}, which costs the fewest cache misses. It becomes a tree of them once
 * some work on it would take long.
 */
public final class Slot extends Agenda.Entry {
    private static final int WEIGHT = 144;

    /** Fewer records are added up as quickly as a {@link RunningTotal} moves. */
    private static final int WORTH_FOLLOWING = 24;

    /** The most records that are moved or added up one by one, time and again. */
    private static final int LONG_WORK = 192;

    final Shard shard;
    final int hash;

    @Nullable
    Slot nextInChain;

    boolean noteAwaitsLog;

    /** The latest time for which an earlier spill has stored a wake. */
    long storedWake = Times.START;

    /** Not a String, which would be one more object to collect and one more cache miss. */
    private final char[] key;

    private byte[] firstRun = Run.EMPTY;
    private byte[] secondRun = Run.EMPTY;
    private byte[] thirdRun = Run.EMPTY;
    private @Nullable Branch firstTree;
    private @Nullable Branch secondTree;
    private @Nullable Branch thirdTree;
    private @Nullable RunningTotal running;
    private @Nullable Note note;
    private int noteWeight;

    Slot(Shard shard, String key, int hash) {
        this.shard = shard;
        this.key = key.toCharArray();
        this.hash = hash;
    }

    public String key() {
        return new String(key);
    }

    public int shardNumber() {
        return shard.number;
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

    public void add(Lane lane, long time, long units, long attos, @Nullable Utf8 text) {
        shard.log.added(this, lane, time, units, attos, text);
        if (running != null && running.lane == lane) {
            running.added(time, units, attos);
        }
        Branch tree = tree(lane);
        if (tree != null) {
            Page right = tree.add(shard, time, units, attos, text);
            if (right != null) {
                setTree(lane, Branch.of(shard, tree, right));
            }
            return;
        }
        byte[] run = Run.add(run(lane), time, units, attos, text);
        setRun(lane, run);
        int count = Run.count(run);
        int longest = text == null ? Branch.LONGEST_RUN : Leaf.CAPACITY; // Texts make a run costly to copy.
        if (count >= longest || (count > LONG_WORK && Run.countAfter(run, time) > LONG_WORK)) {
            makeTree(lane);
        }
    }

    public void dropBefore(Lane lane, long time) {
        if (first(lane) >= time) {
            return;
        }
        shard.log.dropped(this, lane, time);
        if (running != null && running.lane == lane && running.reachesBefore(time)) {
            running = null;
        }
        Branch tree = tree(lane);
        if (tree == null) {
            setRun(lane, Run.dropBefore(run(lane), time));
        } else if (tree.last < time) {
            tree.discard(shard);
            removeTree(lane, tree);
        } else {
            tree.dropBefore(shard, time);
            Page root = tree.withoutSpareLevels(shard);
            if (root instanceof Leaf leaf) {
                removeTree(lane, leaf);
                setRun(lane, leaf.run());
            } else {
                setTree(lane, (Branch) root);
            }
        }
    }

    /** Frees the texts of one time, which are needed no more. A restore may bring them back. */
    public void forgetTexts(Lane lane, long time) {
        Branch tree = tree(lane);
        if (tree == null) {
            setRun(lane, Run.forgetTexts(run(lane), time));
        } else {
            tree.forgetTexts(shard, time);
        }
    }

    public Totals total(Lane lane, long from, long to, boolean extremes) {
        Totals totals = new Totals();
        if (tree(lane) == null && Run.count(run(lane)) < WORTH_FOLLOWING) {
            addUp(lane, from, to, extremes, totals);
            return totals;
        }
        if (running == null || running.lane != lane || running.yieldsTo(from, to)) {
            running = new RunningTotal(this, lane, from, to, extremes);
        }
        running.total(this, from, to, extremes, totals);
        return totals;
    }

    /** For a range that a {@link RunningTotal} could not step to. The totals must be empty. */
    void addUpAgain(Lane lane, long from, long to, boolean extremes, Totals into) {
        addUp(lane, from, to, extremes, into);
        if (into.count() > LONG_WORK && tree(lane) == null) {
            makeTree(lane);
        }
    }

    void addUp(Lane lane, long from, long to, boolean extremes, Totals into) {
        Branch tree = tree(lane);
        if (tree == null) {
            RunTotals.addUp(run(lane), from, to, extremes, into);
        } else {
            tree.total(shard, from, to, extremes, into);
        }
    }

    public void forEach(Lane lane, long from, long to, Visitor visitor) {
        Branch tree = tree(lane);
        if (tree == null) {
            Run.forEach(run(lane), from, to, visitor);
        } else {
            tree.forEach(shard, from, to, visitor);
        }
    }

    /** {@link Times#END} if the lane is empty. */
    public long first(Lane lane) {
        Branch tree = tree(lane);
        return tree == null ? Run.first(run(lane)) : tree.first;
    }

    /** {@link Times#END} if there is none. */
    public long firstAtOrAfter(Lane lane, long time) {
        Branch tree = tree(lane);
        return tree == null ? Run.firstAtOrAfter(run(lane), time) : tree.firstAtOrAfter(shard, time);
    }

    /** {@link Times#START} if there is none. */
    public long lastAtOrBefore(Lane lane, long time) {
        Branch tree = tree(lane);
        return tree == null ? Run.lastAtOrBefore(run(lane), time) : tree.lastAtOrBefore(shard, time);
    }

    public @Nullable Note note() {
        return note;
    }

    /** Also to be called after each change to the note in place. */
    public void setNote(@Nullable Note changed) {
        int weight = changed == null ? 0 : (int) Math.min(Integer.MAX_VALUE, changed.weight());
        shard.charge((long) weight - noteWeight);
        note = changed;
        noteWeight = weight;
        shard.log.noted(this, weight);
    }

    boolean isEmpty() {
        boolean hasTree = firstTree != null || secondTree != null || thirdTree != null;
        return note == null && !hasTree && Run.count(firstRun) + Run.count(secondRun) + Run.count(thirdRun) == 0;
    }

    /** Without its records and its note. */
    long ownWeight() {
        return WEIGHT + 2L * key.length;
    }

    @Override
    int touch(boolean due) {
        // A slot that is due may be forgotten, which reads its chain from the start.
        Slot next = due ? shard.chain(hash) : nextInChain;
        return firstRun.length
                + secondRun.length
                + key.length
                + (firstTree == null ? 0 : firstTree.touchChildren(due))
                + (running == null ? 0 : running.touch())
                + (next == null ? 0 : next.hash);
    }

    @Override
    int touchRecords(boolean due) {
        return (firstTree == null ? Run.touch(firstRun, due) : firstTree.touch(due)) + Run.touch(secondRun, false);
    }

    /** Lets a long lane come back from disk a page at a time. */
    void prepareToSpill() {
        for (Lane lane : Lane.ALL) {
            if (Run.count(run(lane)) > LONG_WORK) {
                makeTree(lane);
            }
        }
    }

    void writeTo(ByteWriter out) {
        for (Lane lane : Lane.ALL) {
            Branch tree = tree(lane);
            out.writeBoolean(tree != null);
            if (tree == null) {
                RunFormat.write(run(lane), out);
            } else {
                tree.writeContent(shard, out);
            }
        }
        writeNote(out);
    }

    /** For a slot that is still empty. */
    void readFrom(ByteReader in) {
        long before = shard.weight() - ownWeight();
        for (Lane lane : Lane.ALL) {
            if (in.readBoolean()) {
                Branch tree = new Branch();
                tree.readContent(in);
                shard.charge(Page.WEIGHT + tree.contentWeight());
                setTree(lane, tree);
            } else {
                setRun(lane, RunFormat.read(in));
            }
        }
        if (in.readBoolean()) {
            setNote(shard.readNote(in));
        }
        shard.log.grew(shard.weight() - before);
    }

    void writeNote(ByteWriter out) {
        out.writeBoolean(note != null);
        if (note != null) {
            note.writeTo(out);
        }
    }

    private byte[] run(Lane lane) {
        return lane == Lane.FIRST ? firstRun : lane == Lane.SECOND ? secondRun : thirdRun;
    }

    @SuppressWarnings("ReferenceEquality") // Writing an unchanged field would only dirty a card for the collector.
    private void setRun(Lane lane, byte[] run) {
        if (run == run(lane)) {
            return;
        }
        shard.swap(run(lane), run);
        if (lane == Lane.FIRST) {
            firstRun = run;
        } else if (lane == Lane.SECOND) {
            secondRun = run;
        } else {
            thirdRun = run;
        }
    }

    private @Nullable Branch tree(Lane lane) {
        return lane == Lane.FIRST ? firstTree : lane == Lane.SECOND ? secondTree : thirdTree;
    }

    private void setTree(Lane lane, @Nullable Branch tree) {
        if (lane == Lane.FIRST) {
            firstTree = tree;
        } else if (lane == Lane.SECOND) {
            secondTree = tree;
        } else {
            thirdTree = tree;
        }
    }

    private void makeTree(Lane lane) {
        setTree(lane, Branch.ofRun(shard, run(lane)));
        setRun(lane, Run.EMPTY);
    }

    private void removeTree(Lane lane, Page root) {
        shard.charge(-Page.WEIGHT - root.contentWeight());
        setTree(lane, null);
    }
}
