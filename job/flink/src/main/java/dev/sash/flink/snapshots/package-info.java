/** Finds a job's checkpoints and savepoints in its storage. */
@NullMarked
package dev.sash.flink.snapshots;

import org.jspecify.annotations.NullMarked;
