package dev.sash.io.schema;

import dev.sash.core.record.Reason;

/** Ends the decoding of one record, which becomes a reject. It has no stack trace, so it costs little. */
public final class BadRecord extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The size of the largest record. */
    public static final int MAX_BYTES = 1 << 20;

    private final Reason reason;
    private final String problem;

    public BadRecord(Reason reason, String problem) {
        super(problem, null, false, false);
        this.reason = reason;
        this.problem = problem;
    }

    public static void requireWithinLimit(boolean oversized) {
        if (oversized) {
            throw new BadRecord(Reason.OVERSIZED, "the record is larger than 1 MiB");
        }
    }

    public Reason reason() {
        return reason;
    }

    @Override
    public String getMessage() {
        return problem;
    }
}
