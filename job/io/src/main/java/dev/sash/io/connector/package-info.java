/** What every connector implements, and the settled options that it is given. */
@NullMarked
package dev.sash.io.connector;

import org.jspecify.annotations.NullMarked;
