package dev.sash.cli.cluster;

import java.util.List;
import java.util.regex.Pattern;

/** Picks, from an exception that arrives as text, the message that a user needs. */
final class Causes {
    private static final String CLASS = "(?:[a-z]\\w*\\.)+[A-Z][\\w$]*: ";
    private static final Pattern CLASSES = Pattern.compile("^(?:" + CLASS + ")+");
    private static final Pattern SASH_CLASS = Pattern.compile("^(?:" + CLASS + ")*dev\\.sash\\.");

    private Causes() {}

    /** Takes each exception as {@code CLASS: MESSAGE}, outermost first. Sash's own message wins over the root cause. */
    static String ofChain(List<String> chain) {
        return chain.stream()
                .filter(SASH_CLASS.asPredicate())
                .findFirst()
                .map(own -> CLASSES.matcher(own).replaceFirst(""))
                .orElseGet(() -> chain.get(chain.size() - 1)
                        .replaceFirst("^(?:org\\.apache\\.flink\\." + CLASS + ")+", "")
                        .strip());
    }

    static String ofStackTrace(String trace) {
        String messages = trace.replaceAll("(?m)^\t.*\\R?", "").strip();
        return ofChain(List.of(messages.split("\\RCaused by: ")));
    }
}
