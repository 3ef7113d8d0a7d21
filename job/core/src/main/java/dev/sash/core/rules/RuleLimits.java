package dev.sash.core.rules;

import dev.sash.core.record.Rule;
import dev.sash.core.spec.WindowSpec;
import org.jspecify.annotations.Nullable;

/** The limits on a rule's window, in every approach. */
public final class RuleLimits {
    private RuleLimits() {}

    /**
     * Why the rule's window cannot be served, or null if it can.
     *
     * @param historyIsFixed whether no more than {@code maxWindow} can be kept
     */
    public static @Nullable String fault(WindowSpec spec, boolean historyIsFixed, Rule rule) {
        if (historyIsFixed && rule.window() > spec.maxWindow()) {
            return "the window of " + rule.window() + "ms is longer than the " + spec.maxWindow()
                    + "ms of history that are kept; raise --max-window";
        }
        if (spec.spansTooManySlides(rule.window())) {
            return "the window of " + rule.window() + "ms spans more than " + WindowSpec.MAX_SLIDES
                    + " slides; use --emit change or a longer --slide";
        }
        return null;
    }
}
