package dev.sash.core.window;

import dev.sash.core.rules.RuleVersion;

/**
 * A kind of window: where its ranges lie and when it fires. Unless it is {@link Periodic}, it fires at each event's
 * time, over {@code [start, end]}.
 */
public interface WindowPolicy {
    /** A window of the rule's length that trails each event. */
    WindowPolicy TRAILING = (end, rule) -> end - rule.window();

    /** Where the rule's window that ends at that time starts. */
    long start(long end, RuleVersion rule);

    /** The most by which a range is longer than its rule's window. So much more history is kept. */
    default long retentionMargin() {
        return 0;
    }

    /** Fires at times that do not depend on the events, over {@code [start, end)}. */
    interface Periodic extends WindowPolicy {
        /** The first firing after that time. It must give no timer for a time that means none. */
        long nextEnd(long time);

        /** The firing before this one. */
        long previousEnd(long end);

        /** An event that the rule's window holds stays in each later one that ends by the result. */
        long heldUntil(long eventTime, RuleVersion rule);
    }
}
