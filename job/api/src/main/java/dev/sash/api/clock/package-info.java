/** The operator that keeps the clock downstream of the shuffle. Every approach extends it. */
@NullMarked
package dev.sash.api.clock;

import org.jspecify.annotations.NullMarked;
