package dev.sash.io.fetch;

import dev.sash.core.record.Input;
import dev.sash.io.decode.ReadingOptions;
import dev.sash.io.schema.Schema;
import java.util.Map;

/** A fetcher of one split: a file, a socket, or the rules of a topic. */
public abstract class SingleSplitFetcher extends SplitFetcher {
    protected final Handover handover;

    private Split split = Split.Rules.UNREAD;

    protected SingleSplitFetcher(Schema schema, Signal toReader) {
        super(schema, toReader);
        handover = new Handover(toReader, toFetcher, Split.UNOPENED, Split.Records.ENDLESS);
    }

    @Override
    public final Handover add(Split only) {
        split = only;
        handover.setFingerprint(only.fingerprint());
        return handover;
    }

    protected final Split split() {
        return split;
    }

    protected final boolean readsRules() {
        return schema.input() == Input.RULES;
    }

    /**
     * Says which rules these are, and returns how far their rejects have been written. Nothing counts
     * as written once the source has changed, or an option that decides what is a reject.
     */
    protected final Map<Integer, Long> identifyRules(long source) {
        handover.setFingerprint(rulesFingerprint(source));
        return split instanceof Split.Rules rules && hasReadRules(source) ? rules.seen() : Map.of();
    }

    /** Whether the saved state has read from this source of rules, with these options. */
    protected final boolean hasReadRules(long source) {
        return split.fingerprint() == rulesFingerprint(source);
    }

    private long rulesFingerprint(long source) {
        return 31 * source + ReadingOptions.ofRules(schema).hashCode();
    }
}
