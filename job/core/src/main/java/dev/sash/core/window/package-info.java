/** Totals over windows whose lengths the rules give. */
@NullMarked
package dev.sash.core.window;

import org.jspecify.annotations.NullMarked;
