/** One Flink source for all of a job's inputs: records, and the progress reports that say how far their time has come. */
@NullMarked
package dev.sash.flink.read;

import org.jspecify.annotations.NullMarked;
