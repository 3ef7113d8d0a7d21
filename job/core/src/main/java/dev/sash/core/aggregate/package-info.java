/** The aggregates of a window, and what is accumulated for them. */
@NullMarked
package dev.sash.core.aggregate;

import org.jspecify.annotations.NullMarked;
