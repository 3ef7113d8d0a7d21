/** Each key's records in time order: in memory first, with a changelog for restores, and on disk past a budget. */
@NullMarked
package dev.sash.core.state;

import org.jspecify.annotations.NullMarked;
