/** The job's entry point: it checks the options, and assembles source, computation and outputs. */
@NullMarked
package dev.sash.flink;

import org.jspecify.annotations.NullMarked;
