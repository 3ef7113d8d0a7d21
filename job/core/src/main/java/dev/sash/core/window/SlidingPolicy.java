package dev.sash.core.window;

import dev.sash.core.rules.RuleVersion;
import dev.sash.core.value.WindowEdges;

/** A window of the rule's length that ends at each slide. */
public record SlidingPolicy(WindowEdges edges) implements WindowPolicy.Periodic {
    @Override
    public long start(long end, RuleVersion rule) {
        return edges.start(end, rule.window());
    }

    @Override
    public long retentionMargin() {
        return edges.slack();
    }

    @Override
    public long nextEnd(long time) {
        return edges.after(time);
    }

    @Override
    public long previousEnd(long end) {
        return edges.floor(end - 1);
    }

    @Override
    public long heldUntil(long eventTime, RuleVersion rule) {
        return eventTime + rule.window() - edges.slack();
    }
}
