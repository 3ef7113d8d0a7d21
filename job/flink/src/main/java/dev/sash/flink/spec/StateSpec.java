package dev.sash.flink.spec;

import java.io.Serializable;

/**
 * The limits on state.
 *
 * @param memoryBytes what each subtask may fill before it spills; 0 for a share of the heap
 * @param ttl Flink's wall-clock TTL in milliseconds; 0 for none
 * @param startEmptyUntil the wall time until which a cluster may start the job with no state over its earlier output
 */
public record StateSpec(long memoryBytes, long ttl, long startEmptyUntil) implements Serializable {}
