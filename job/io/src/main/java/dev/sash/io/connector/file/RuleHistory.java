package dev.sash.io.connector.file;

import dev.sash.core.record.Input;
import dev.sash.core.record.Item;
import dev.sash.core.record.Rule;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.io.connector.InputSpec;
import dev.sash.io.connector.IoSpec;

/** Sizes a default {@code --max-window} by the job's rules file. */
public final class RuleHistory {
    private RuleHistory() {}

    /** The query with a history long enough for every window of its rules file, if it has one. */
    public static QuerySpec covering(IoSpec job) {
        InputSpec rules = job.input(Input.RULES).orElse(null);
        if (rules == null
                || !(rules.connector() instanceof FileConnector)
                || !(job.query() instanceof WindowSpec windows)) {
            return job.query();
        }
        long longest = 0;
        try (FileItems items = new FileItems(job.schemaOf(rules), () -> 0)) {
            for (Item item = items.next(); item != null; item = items.next()) {
                // A rule that the job will reject for its slides needs no history.
                if (item instanceof Rule rule && !windows.spansTooManySlides(rule.window())) {
                    longest = Math.max(longest, rule.window());
                }
            }
        }
        return windows.covering(longest);
    }
}
