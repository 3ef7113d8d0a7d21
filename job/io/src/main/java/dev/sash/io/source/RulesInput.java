package dev.sash.io.source;

import dev.sash.core.record.Item;
import dev.sash.core.record.Rule;
import dev.sash.core.record.RulesMark;
import dev.sash.io.fetch.Chunk;
import dev.sash.io.fetch.Handover;
import dev.sash.io.fetch.Split;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rules, in the one reader that has them. */
final class RulesInput {
    private final Handover handover;
    private final BadRecordGuard guard;
    private final Map<Integer, Long> seen;
    private long fingerprint;
    private boolean loaded;

    RulesInput(Split.Rules split, Handover handover, BadRecordGuard guard) {
        this.handover = handover;
        this.guard = guard;
        seen = new HashMap<>(split.seen());
        fingerprint = split.fingerprint();
    }

    boolean hasChunk() {
        return handover.hasChunk();
    }

    /** Moves the next chunk to {@code out}, and returns its weight. */
    int read(List<Item> out) {
        Chunk chunk = handover.take();
        if (chunk == null) {
            return 0;
        }
        if (fingerprint != handover.fingerprint()) {
            fingerprint = handover.fingerprint();
            seen.clear();
        }
        for (Item item : chunk.items()) {
            if (item instanceof RulesMark mark) {
                loaded = mark.complete();
                out.add(mark);
            } else {
                guard.count(1);
                if (guard.admits(item, chunk)) {
                    out.add(chunk.reread() ? ((Rule) item).asReread() : item);
                }
            }
        }
        seen.merge(chunk.partition(), chunk.position(), Math::max);
        return chunk.weight();
    }

    /** Whether the rules that existed at the start have all been read. */
    boolean isLoaded() {
        return loaded;
    }

    Split.Rules snapshot() {
        return new Split.Rules(fingerprint, Map.copyOf(seen));
    }
}
