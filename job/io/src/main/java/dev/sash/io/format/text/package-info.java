/** What the text formats share: charsets, lines, and the spelling of numbers and times. */
@NullMarked
package dev.sash.io.format.text;

import org.jspecify.annotations.NullMarked;
