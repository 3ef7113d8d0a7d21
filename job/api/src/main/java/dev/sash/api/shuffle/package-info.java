/** Sends each record to its key's subtask, and each progress report to all. */
@NullMarked
package dev.sash.api.shuffle;

import org.jspecify.annotations.NullMarked;
