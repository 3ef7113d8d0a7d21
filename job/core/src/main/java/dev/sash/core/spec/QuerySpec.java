package dev.sash.core.spec;

import java.io.Serializable;

/** What a job computes, whichever approach computes it. Durations are milliseconds. */
public sealed interface QuerySpec extends Serializable permits WindowSpec, JoinSpec {
    Pipeline pipeline();

    Emit emit();

    /** How far behind the clock a stored record can still matter, leaving aside the grace and records that are kept for good. */
    long reach();
}
