package dev.sash.api.operator;

import org.apache.flink.api.connector.source.SourceEvent;

/**
 * What a subtask of the state operator tells the source's enumerator. While a subtask is behind, the source reads no
 * records, and it ends only after every subtask has: Flink takes no checkpoint of an operator whose input has ended.
 *
 * @param behind whether rows are due that it has not written
 * @param ended whether the inputs have ended and it has written all rows
 */
public record ComputeProgress(int subtask, int subtasks, boolean behind, boolean ended) implements SourceEvent {
    /** The name under which the source's coordinator is found in the job's coordinator store. */
    public static final String LISTENER = "sash-source";
}
