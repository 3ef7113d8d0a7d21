/** Files and folders as inputs; files and the console as outputs, with the operators that write their lines. */
@NullMarked
package dev.sash.io.connector.file;

import org.jspecify.annotations.NullMarked;
