/** Makes events, rules, join records and rejects of a format's fields. */
@NullMarked
package dev.sash.io.decode;

import org.jspecify.annotations.NullMarked;
