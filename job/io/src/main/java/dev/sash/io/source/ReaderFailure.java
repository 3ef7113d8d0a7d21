package dev.sash.io.source;

import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.runtime.execution.SuppressRestartsException;

/**
 * A fault that a restart would only repeat. A reader has the enumerator throw it: if the reader's own task failed, an
 * event on its way to that task would count as lost, and Flink would give that as the cause.
 */
record ReaderFailure(SuppressRestartsException cause) implements SourceEvent {}
