package dev.sash.cli.run;

import static org.apache.commons.lang3.exception.ExceptionUtils.getRootCause;

import dev.sash.core.spec.UsageException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.apache.flink.util.ExceptionUtils;

/** The exit statuses, and the few words that explain a failure. */
public final class Exit {
    public static final int DONE = 0;
    public static final int FAILED = 1;
    public static final int REFUSED = 2;
    public static final int DONE_WITH_REJECTS = 3;

    static final String OUT_OF_MEMORY = "Out of memory. Give Java more, as in SASH_JAVA_OPTS=-Xmx4g";

    private Exit() {}

    /** Says what went wrong, with no stack trace, and returns the status for it. */
    public static int explain(Throwable failure, PrintWriter err) {
        Optional<UsageException> refusal = ExceptionUtils.findThrowable(failure, UsageException.class);
        String words = refusal.map(Throwable::getMessage).orElseGet(() -> describe(failure));
        words.lines().forEach(line -> err.println("sash: " + line));
        return refusal.isPresent() ? REFUSED : FAILED;
    }

    private static String describe(Throwable failure) {
        if (ExceptionUtils.findThrowable(failure, OutOfMemoryError.class).isPresent()) {
            return OUT_OF_MEMORY;
        }
        return ExceptionUtils.findThrowable(failure, Exit::hasOwnWords)
                .map(Throwable::getMessage)
                .orElseGet(() -> "The job failed: "
                        + getRootCause(failure).toString().lines().findFirst().orElse("")
                        + "\nFor details, run it with --verbose");
    }

    /** Whether Sash threw it on purpose, and so with a message for the user. */
    private static boolean hasOwnWords(Throwable cause) {
        StackTraceElement[] trace = cause.getStackTrace();
        boolean onPurpose = cause instanceof IOException
                || cause instanceof UncheckedIOException
                || cause instanceof IllegalStateException
                || cause.getClass().getName().startsWith("dev.sash.");
        return onPurpose
                && cause.getMessage() != null
                && trace.length > 0
                && trace[0].getClassName().startsWith("dev.sash.");
    }
}
