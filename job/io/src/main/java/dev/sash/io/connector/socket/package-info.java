/** Lines from a socket. */
@NullMarked
package dev.sash.io.connector.socket;

import org.jspecify.annotations.NullMarked;
