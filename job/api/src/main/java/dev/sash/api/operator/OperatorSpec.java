package dev.sash.api.operator;

import dev.sash.core.record.Input;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.spec.QuerySpec;
import java.io.Serializable;
import java.util.List;

/**
 * All that the operator knows of its job.
 *
 * @param memoryBytes what each subtask may fill before it spills; 0 for a share of the heap
 * @param stateTtl Flink's wall-clock TTL in milliseconds; 0 for none
 */
public record OperatorSpec(QuerySpec query, ClockSpec clock, List<Input> inputs, long memoryBytes, long stateTtl)
        implements Serializable {}
