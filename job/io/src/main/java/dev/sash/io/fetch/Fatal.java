package dev.sash.io.fetch;

import dev.sash.core.spec.UsageException;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.throwable.ThrowableAnnotation;
import org.apache.flink.runtime.throwable.ThrowableType;
import org.jspecify.annotations.Nullable;

/** A failure that a restart would only repeat. */
@ThrowableAnnotation(ThrowableType.NonRecoverableError)
public final class Fatal extends SuppressRestartsException {
    private static final long serialVersionUID = 1L;

    private final UsageException refusal;

    private Fatal(UsageException refusal) {
        super(refusal);
        this.refusal = refusal;
    }

    public static RuntimeException of(String message) {
        return new Fatal(new UsageException(message));
    }

    /** What to throw for a failure on another thread: one that the user must mend ends the job. */
    public static RuntimeException ifUsage(Throwable failure) {
        return failure instanceof UsageException refusal
                ? new Fatal(refusal)
                : new IllegalStateException("An input could not be read: " + failure, failure);
    }

    /** The Kubernetes operator reports three levels of causes, and Flink puts two around an enumerator's failure. */
    @Override
    public @Nullable String getMessage() {
        return refusal.getMessage();
    }
}
