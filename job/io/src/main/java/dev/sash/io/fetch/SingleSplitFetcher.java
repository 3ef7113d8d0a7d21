package dev.sash.io.fetch;

import dev.sash.core.record.Input;
import dev.sash.io.decode.ReadingOptions;
import dev.sash.io.connector.InputSpec;
import dev.sash.flink.spec.JobSpec;
import java.util.Map;

/** A fetcher of one split: a file, a socket, or the rules of a topic. */
abstract class SingleSplitFetcher extends SplitFetcher {
    final Handover handover = newHandover(Split.UNOPENED, Split.Records.ENDLESS);

    private Split split = Split.Rules.UNREAD;

    SingleSplitFetcher(JobSpec job, InputSpec spec, Signal toReader) {
        super(job, spec, toReader);
    }

    @Override
    final Handover add(Split only) {
        split = only;
        handover.setFingerprint(only.fingerprint());
        return handover;
    }

    final Split split() {
        return split;
    }

    final boolean readsRules() {
        return spec.input() == Input.RULES;
    }

    /**
     * Says which rules these are, and returns how far their rejects have been written. Nothing counts
     * as written once the source has changed, or an option that decides what is a reject.
     */
    final Map<Integer, Long> identifyRules(long source) {
        handover.setFingerprint(rulesFingerprint(source));
        return split instanceof Split.Rules rules && hasReadRules(source) ? rules.seen() : Map.of();
    }

    /** Whether the saved state has read from this source of rules, with these options. */
    final boolean hasReadRules(long source) {
        return split.fingerprint() == rulesFingerprint(source);
    }

    private long rulesFingerprint(long source) {
        return 31 * source + ReadingOptions.ofRules(spec).hashCode();
    }
}
