package dev.sash.core.state;

/**
 * The room that a {@link Store} has.
 *
 * @param firstKeyGroup with {@code lastKeyGroup}, the key groups that it owns
 * @param allKeyGroups how many the whole job has
 * @param budget the bytes of heap that it may fill
 */
public record Storage(StateTables tables, int firstKeyGroup, int lastKeyGroup, int allKeyGroups, long budget) {}
