package dev.sash.core.store;

/**
 * The room that a {@link Store} has.
 *
 * @param firstShard with {@code lastShard}, the shards that it owns
 * @param allShards how many the whole job has
 * @param budget the bytes of heap that it may fill
 */
public record Storage(Disk disk, int firstShard, int lastShard, int allShards, long budget) {}
