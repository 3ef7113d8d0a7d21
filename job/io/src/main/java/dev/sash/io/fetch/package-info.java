/** A connector's reading thread, and what it hands to the source's reader. */
@NullMarked
package dev.sash.io.fetch;

import org.jspecify.annotations.NullMarked;
