/** Topics as inputs and outputs: reading, writing exactly once, and the checks before a start. */
@NullMarked
package dev.sash.io.connector.kafka;

import org.jspecify.annotations.NullMarked;
