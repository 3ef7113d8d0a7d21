package dev.sash.io.source;

import dev.sash.core.record.Item;
import dev.sash.core.value.Times;
import java.util.Collection;
import java.util.List;

/**
 * Watermark alignment, bounded by a number of records in place of a time. It reads from the partition that is furthest
 * behind, so that what waits for the clock stays small.
 *
 * <p>The floor is the least time reached by any partition, in any reader, that has more to read.
 * Others may run only so many records ahead of it. The one that sets the floor is never ahead, and
 * one with nothing to read sets none, so somebody can always read.
 */
public final class Merge {
    /** What one reader's partitions may together be ahead: enough to read at full speed while news of the floor travels. */
    public static final long ALLOWED_LEAD = 300_000;

    private final Collection<TimedInput> inputs;

    /** @param inputs a live view */
    Merge(Collection<TimedInput> inputs) {
        this.inputs = inputs;
    }

    long floor() {
        long floor = Times.END;
        for (TimedInput input : inputs) {
            for (Partition partition : input.partitions()) {
                if (partition.handover.hasBacklog()) {
                    floor = Math.min(floor, partition.confirmed());
                }
            }
        }
        return floor;
    }

    /** Moves one chunk to {@code out} and returns its weight, or returns 0 if none may be read now. */
    int read(long othersFloor, List<Item> out, long now) {
        long floor = Math.min(floor(), othersFloor);
        int partitions = 0;
        for (TimedInput input : inputs) {
            partitions += input.partitions().size();
        }
        TimedInput chosenInput = null;
        Partition chosen = null;
        for (TimedInput input : inputs) {
            for (Partition partition : input.partitions()) {
                boolean ahead = partition.leadOver(floor) > ALLOWED_LEAD / partitions;
                partition.handover.setHeldBack(ahead);
                // A file is worth waiting for: its chunk will come, and files then always merge the same way.
                boolean ready = input.isFile() ? partition.handover.hasBacklog() : partition.handover.hasChunk();
                if (ready && !ahead && (chosen == null || partition.confirmed() < chosen.confirmed())) {
                    chosenInput = input;
                    chosen = partition;
                }
            }
        }
        return chosenInput == null || chosen == null ? 0 : chosenInput.read(chosen, out, now);
    }
}
