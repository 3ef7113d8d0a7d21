package dev.sash.io.schema;

import dev.sash.core.record.Reason;

/** Ends the decoding of one record, which becomes a reject. It has no stack trace, so it costs little. */
final class BadRecord extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Reason reason;
    private final String problem;

    BadRecord(Reason reason, String problem) {
        super(problem, null, false, false);
        this.reason = reason;
        this.problem = problem;
    }

    Reason reason() {
        return reason;
    }

    @Override
    public String getMessage() {
        return problem;
    }
}
