/** What the inputs are decoded into: records, rejects and progress reports. */
@NullMarked
package dev.sash.core.record;

import org.jspecify.annotations.NullMarked;
