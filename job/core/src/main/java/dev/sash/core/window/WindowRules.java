package dev.sash.core.window;

import dev.sash.core.compute.Computation;
import dev.sash.core.compute.ResultCollector;
import dev.sash.core.record.Reason;
import dev.sash.core.record.Rule;
import dev.sash.core.record.RulesMark;
import dev.sash.core.rules.RuleBook;
import dev.sash.core.rules.RuleLimits;
import dev.sash.core.rules.RuleResolver;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.state.KeyState;
import dev.sash.core.state.Store;
import dev.sash.core.value.Times;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Stores the rules, drops their replaced versions, and fits the {@link Retention} to those that remain. */
final class WindowRules {
    private static final long AT_ONCE = Times.START;

    final RuleResolver<KeyState> resolver;
    RuleBook everyKey = new RuleBook();
    long edition = RulesMark.LIVE;

    /** Whether all rules that existed at the start have come. */
    boolean areRead;

    private final WindowSpec spec;
    private final boolean applyAsRead;
    private final Store store;
    private final Retention retention;
    private final ResultCollector collector;

    /** When the {@code *} rules may next have a version to drop. */
    private long everyKeyExpiry = AT_ONCE;

    WindowRules(WindowSpec spec, boolean applyAsRead, Store store, Retention retention, ResultCollector collector) {
        this.spec = spec;
        this.applyAsRead = applyAsRead;
        this.store = store;
        this.retention = retention;
        this.collector = collector;
        resolver = new RuleResolver<>(List.of(this::ownRules, state -> everyKey), spec.window(), applyAsRead);
    }

    void addForEveryKey(Rule rule, long now) {
        if (addTo(everyKey, rule)) {
            retention.fitEveryKey(rule.window(), now, false);
        }
        everyKeyExpiry = AT_ONCE;
    }

    void addOwn(KeyState state, Rule rule, long now) {
        RuleBook book = Objects.requireNonNullElseGet(ownRules(state), RuleBook::new);
        if (addTo(book, rule)) {
            retention.grow(state, rule.window(), now);
        }
        WindowMetadata.setBook(state, edition, book);
    }

    /** Returns false if the rule is a reject. */
    private boolean addTo(RuleBook book, Rule rule) {
        String fault = RuleLimits.fault(spec, spec.maxWindowGiven(), rule);
        boolean added = fault == null && book.add(rule);
        if (fault != null) {
            // An earlier run, with a longer history, may have stored it. Its fault has then not been reported.
            collector.reject(book.remove(rule) ? rule.asNew() : rule, Reason.WINDOW, fault);
        } else if (!added) {
            collector.reject(rule, Reason.RULE, "a key can have at most " + RuleBook.MAX_NAMES + " named rules");
        }
        book.dropReplaced(neededSince(store.firedUpTo()));
        return added;
    }

    /** Returns whether the mark begins another edition, which voids every stored rule. */
    boolean accept(RulesMark mark) {
        areRead = mark.complete();
        if (mark.edition() == edition) {
            return false;
        }
        edition = mark.edition();
        everyKey = new RuleBook();
        everyKeyExpiry = AT_ONCE;
        return true;
    }

    /** Drops the key's rules if they are of another edition, and the history that only they needed. */
    void dropRulesOfOtherEdition(KeyState state) {
        if (ownRules(state) == null && WindowMetadata.of(state).book() != null) {
            WindowMetadata.setBook(state, edition, null);
            WindowMetadata.setHistory(state, null);
        }
    }

    void expireForEveryKey(long now) {
        if (everyKeyExpiry <= now) {
            everyKey.dropReplaced(neededSince(store.firedUpTo()));
            retention.fitEveryKey(everyKey.longestWindow(), now, areRead);
            everyKeyExpiry =
                    areRead ? Computation.expiry(everyKey.firstReplacement(), retention.forEveryKey()) : AT_ONCE;
        }
    }

    /** Returns the next expiry. */
    long expireOwn(KeyState state, long now) {
        RuleBook own = ownRules(state);
        if (own != null && own.firstReplacement() <= neededSince(now) && own.dropReplaced(neededSince(now))) {
            WindowMetadata.setBook(state, edition, own);
        }
        KeptHistory history = WindowMetadata.of(state).history();
        if (history != null) {
            retention.shrink(state, history, own == null ? 0 : own.longestWindow(), now);
        }
        return own == null ? Store.NO_TIMER : Computation.expiry(own.firstReplacement(), retention.forEveryKey());
    }

    /** Subtasks hold the same {@code *} rules, but one whose timers are behind has dropped fewer old versions. */
    void merge(WindowSummary stored) {
        edition = stored.edition();
        if (stored.everyKey().size() >= everyKey.size()) {
            everyKey = stored.everyKey();
        }
    }

    /** No row needs a version that was replaced by the result. */
    private long neededSince(long now) {
        return applyAsRead ? RuleBook.NEVER - 1 : now - retention.forEveryKey();
    }

    private @Nullable RuleBook ownRules(KeyState state) {
        WindowMetadata metadata = WindowMetadata.of(state);
        return metadata.edition() == edition ? metadata.book() : null;
    }
}
