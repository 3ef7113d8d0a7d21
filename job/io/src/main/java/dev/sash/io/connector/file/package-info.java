/** Files and folders as inputs, and files and the console as outputs. */
@NullMarked
package dev.sash.io.connector.file;

import org.jspecify.annotations.NullMarked;
