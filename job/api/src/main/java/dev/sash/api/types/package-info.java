/** Flink's types for the core's values. */
@NullMarked
package dev.sash.api.types;

import org.jspecify.annotations.NullMarked;
