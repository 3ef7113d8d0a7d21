/** The engine, in plain Java with no Flink: records, rules, windows, joins and their state. */
@NullMarked
package dev.sash.core;

import org.jspecify.annotations.NullMarked;
