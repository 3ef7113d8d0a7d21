/** What every format implements: bytes to fields, and rows to bytes. */
@NullMarked
package dev.sash.io.format;

import org.jspecify.annotations.NullMarked;
