/** Reads and acts on jobs that run under the Flink Kubernetes Operator. */
@NullMarked
package dev.sash.cli.cluster;

import org.jspecify.annotations.NullMarked;
