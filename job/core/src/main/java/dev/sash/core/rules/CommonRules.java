package dev.sash.core.rules;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.record.Rule;
import dev.sash.core.value.Times;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code *} rules and the default window, which stand in where a key's own book has nothing in force. */
public final class CommonRules {
    private final @Nullable Version fallback;
    private final List<Version> onlyFallback;
    private final boolean applyAsRead;
    private final List<Version> found = new ArrayList<>();
    private RuleBook everyKey = new RuleBook();

    /**
     * Starts with no {@code *} rule.
     *
     * @param window the default, or 0
     * @param applyAsRead whether a rule's time only ranks it, as under processing time
     */
    public CommonRules(long window, boolean applyAsRead) {
        this.fallback = window == 0 ? null : new Version(Rule.UNNAMED, Rule.UNTIMED, window, List.of());
        this.onlyFallback = fallback == null ? List.of() : List.of(fallback);
        this.applyAsRead = applyAsRead;
    }

    /** For each name, the key's own rule, else that of {@code *}, else the default. Valid until the next call. */
    public List<Version> inForce(@Nullable RuleBook own, long time) {
        if (own == null && everyKey.isEmpty()) {
            return onlyFallback;
        }
        long at = applyAsRead ? Times.END : time;
        found.clear();
        everyKey.collectInForce(at, found);
        if (own != null) {
            if (!found.isEmpty()) {
                found.removeIf(common -> own.inForce(common.name(), at) != null);
            }
            own.collectInForce(at, found);
        }
        if (fallback != null
                && found.stream().noneMatch(version -> version.name().isEmpty())) {
            found.add(fallback);
        }
        return found;
    }

    /** The first time after that one at which {@link #inForce} may differ, or {@link Times#END}. */
    public long nextChange(@Nullable RuleBook own, long time) {
        return applyAsRead
                ? Times.END
                : Math.min(everyKey.nextChange(time), own == null ? Times.END : own.nextChange(time));
    }

    public RuleBook everyKey() {
        return everyKey;
    }

    public void clear() {
        everyKey = new RuleBook();
    }

    public void writeTo(ByteWriter out) {
        everyKey.writeTo(out);
    }

    /** Subtasks hold the same rules, but one whose timers are behind has forgotten fewer old versions. */
    public void mergeFrom(ByteReader in) {
        RuleBook stored = RuleBook.readFrom(in);
        if (stored.size() >= everyKey.size()) {
            everyKey = stored;
        }
    }
}
