/** How the readers' progress reports become one clock. */
@NullMarked
package dev.sash.core.clock;

import org.jspecify.annotations.NullMarked;
