/** Reads the text that people write: times, amounts and durations. */
@NullMarked
package dev.sash.core.text;

import org.jspecify.annotations.NullMarked;
