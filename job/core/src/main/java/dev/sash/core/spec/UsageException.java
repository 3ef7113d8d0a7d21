package dev.sash.core.spec;

/**
 * A fault that the user can mend: a bad option, an unreadable input, a refused restore. Its message
 * names the cause in a line or two and is shown without a stack trace.
 */
public final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UsageException(String message) {
        super(message);
    }

    public UsageException(String message, Throwable cause) {
        super(message, cause);
    }
}
