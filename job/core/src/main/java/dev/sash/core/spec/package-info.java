/** What a job computes, as settled options. */
@NullMarked
package dev.sash.core.spec;

import org.jspecify.annotations.NullMarked;
