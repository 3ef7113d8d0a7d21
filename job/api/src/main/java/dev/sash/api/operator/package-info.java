/** The core's store and pipelines as one Flink operator. */
@NullMarked
package dev.sash.api.operator;

import org.jspecify.annotations.NullMarked;
