package dev.sash.core.record;

/** What travels from the readers to the computation. Each reader's items arrive in the order sent. */
public sealed interface Item permits Keyed, Reject, Skipped, InputProgress, RulesMark {}
