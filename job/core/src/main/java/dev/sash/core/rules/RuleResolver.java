package dev.sash.core.rules;

import dev.sash.core.record.Rule;
import dev.sash.core.value.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rules in force for a key. For each name, the first level that has a rule in force decides. The default window
 * stands in for the unnamed rule.
 *
 * @param <K> what a level finds a key's rules by
 */
public final class RuleResolver<K> {
    private final List<Function<K, @Nullable RuleBook>> levels;
    private final List<RuleVersion> defaults;
    private final boolean applyAsRead;
    private final List<RuleVersion> found = new ArrayList<>();

    /**
     * Takes the levels with the most specific first.
     *
     * @param window the default, or 0
     * @param applyAsRead whether a rule's time only ranks it, as under processing time
     */
    public RuleResolver(List<Function<K, @Nullable RuleBook>> levels, long window, boolean applyAsRead) {
        this.levels = levels;
        this.defaults = window == 0 ? List.of() : List.of(RuleVersion.unnamed(window));
        this.applyAsRead = applyAsRead;
    }

    /** Valid until the next call. */
    public List<RuleVersion> inForce(K key, long time) {
        long at = applyAsRead ? Times.END : time;
        found.clear();
        for (int level = levels.size() - 1; level >= 0; level--) {
            RuleBook book = levels.get(level).apply(key);
            if (book != null && !book.isEmpty()) {
                book.overlay(at, found);
            }
        }
        if (found.isEmpty()) {
            return defaults;
        }
        if (!defaults.isEmpty()
                && found.stream().noneMatch(version -> version.name().equals(Rule.UNNAMED))) {
            found.add(defaults.getFirst());
        }
        return found;
    }

    /** The first time after that one at which {@link #inForce} may differ, or {@link RuleBook#NEVER}. */
    public long nextChange(K key, long time) {
        long next = RuleBook.NEVER;
        for (int level = 0; level < levels.size() && !applyAsRead; level++) {
            RuleBook book = levels.get(level).apply(key);
            next = book == null ? next : Math.min(next, book.nextChange(time));
        }
        return next;
    }
}
