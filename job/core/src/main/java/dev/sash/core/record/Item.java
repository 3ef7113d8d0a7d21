package dev.sash.core.record;

/** What a fetcher decodes or a reader reports. All but {@link Skipped} go on to the computation, in the order sent. */
public sealed interface Item permits Keyed, Reject, Skipped, InputProgress, RulesMark {}
