/** One Flink source for all inputs: records, and the progress reports that say how far their time has come. */
@NullMarked
package dev.sash.io.source;

import org.jspecify.annotations.NullMarked;
