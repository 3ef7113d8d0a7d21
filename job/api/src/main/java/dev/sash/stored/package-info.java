/** How Flink's snapshots hold Sash's values. Flink stores the name of a serializer snapshot's class, so this package never moves. */
@NullMarked
package dev.sash.stored;

import org.jspecify.annotations.NullMarked;
