/** A class that snapshots of format version 1 name. */
@NullMarked
package dev.sash.flink.wire;

import org.jspecify.annotations.NullMarked;
