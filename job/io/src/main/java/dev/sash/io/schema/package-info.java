/** Which fields a job reads from an input, and what the current record holds in them. */
@NullMarked
package dev.sash.io.schema;

import org.jspecify.annotations.NullMarked;
