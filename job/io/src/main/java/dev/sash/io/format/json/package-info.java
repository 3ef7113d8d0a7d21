/** JSON: an object on each line or in each message, or a file of one array. */
@NullMarked
package dev.sash.io.format.json;

import org.jspecify.annotations.NullMarked;
