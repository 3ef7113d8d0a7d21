package dev.sash.io.source;

import dev.sash.core.record.Input;
import java.util.Map;
import org.apache.flink.api.connector.source.SourceEvent;

/**
 * Tells a reader how many partitions each input has. It follows the splits that it counts, and a
 * reader opens no split before it, so nothing is read from a topic that the enumerator refuses.
 */
record PartitionCounts(Map<Input, Integer> partitions) implements SourceEvent {}
