/** Conditions: their grammar and their meaning. */
@NullMarked
package dev.sash.core.expr;

import org.jspecify.annotations.NullMarked;
