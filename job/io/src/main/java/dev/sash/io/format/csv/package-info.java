/** CSV, with its header and delimiter found or given. */
@NullMarked
package dev.sash.io.format.csv;

import org.jspecify.annotations.NullMarked;
