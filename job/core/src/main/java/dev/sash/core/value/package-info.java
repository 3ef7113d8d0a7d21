/** Exact amounts, and the bounds of times. */
@NullMarked
package dev.sash.core.value;

import org.jspecify.annotations.NullMarked;
