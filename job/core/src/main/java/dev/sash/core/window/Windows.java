package dev.sash.core.window;

import dev.sash.core.aggregate.Aggregate;
import dev.sash.core.aggregate.Totals;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.Utf8;
import dev.sash.core.compute.Computation;
import dev.sash.core.compute.ResultCollector;
import dev.sash.core.record.Event;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Reason;
import dev.sash.core.record.Rule;
import dev.sash.core.record.RulesMark;
import dev.sash.core.rules.CommonRules;
import dev.sash.core.rules.RuleBook;
import dev.sash.core.rules.RuleLimits;
import dev.sash.core.rules.Version;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.state.KeyState;
import dev.sash.core.state.Series;
import dev.sash.core.state.Storage;
import dev.sash.core.state.Store;
import dev.sash.core.value.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What rolling and sliding totals share: each key's history, its rules, and how long both are kept. */
abstract sealed class Windows extends Computation permits Rolling, Sliding {
    static final Series HISTORY = Series.FIRST;

    static final long REJECTED = Times.END;

    final ClockSpec clockSpec;
    final CommonRules common;
    final WindowSpec spec;
    final Retention retention;

    /** Whether a change that concerns all keys may have made their timers too late. */
    boolean timersAreStale;

    private final Ids ids;
    private final LongSupplier completeSince;
    private final boolean needsExtremes;
    private long edition = RulesMark.LIVE;
    private boolean rulesAreRead;
    private boolean holdsEvents;

    /** When the {@code *} rules are next to be looked at for versions and history that are no longer needed. */
    private long commonReviewAt = Times.START;

    Windows(
            WindowSpec spec,
            ClockSpec clockSpec,
            LongSupplier completeSince,
            Storage storage,
            ResultCollector collector) {
        super(new Store(storage, WindowMetadata::readFrom), collector);
        this.spec = spec;
        this.clockSpec = clockSpec;
        this.retention = new Retention(spec, clockSpec.grace(), storage, store);
        this.ids = new Ids(store, retention);
        this.completeSince = completeSince;
        this.common = new CommonRules(spec.window(), clockSpec.processingTime());
        this.needsExtremes = spec.aggregates().stream().anyMatch(Aggregate::needsExtremes);
    }

    /** Whether {@link #take} would look at the rules. */
    abstract boolean needsRulesNow(Event event);

    /** Adds the event to the history and returns the time of the timer that it needs, or else {@link #REJECTED}. */
    abstract long take(KeyState state, Event event);

    /** Writes the rows of that time, and returns when there may next be any. */
    abstract long writeRows(KeyState state, long time);

    @Override
    public final void accept(Keyed record) {
        if (record instanceof Event event) {
            acceptEvent(event);
        } else if (record instanceof Rule rule) {
            acceptRule(rule);
        }
    }

    private void acceptEvent(Event event) {
        if (ids.isResend(event, clock())) {
            collector.countResend();
            return;
        }
        boolean needsRules = needsRulesNow(event);
        if (needsRules && rulesAreRead) {
            fireTimersOf(event.key());
        }
        KeyState state = store.state(event.key());

        // A rejected event's id stays free, so that it can be mended and sent again.
        boolean rejected = false;
        if (needsRules && !rulesAreRead) {
            HeldEvents.add(state, event);
            holdsEvents = true;
            store.keep(state, Times.END);
        } else {
            rejected = !takeAndKeep(state, event);
        }
        if (!rejected) {
            ids.remember(event, clock());
        }
    }

    /** Returns false if the event was rejected. */
    private boolean takeAndKeep(KeyState state, Event event) {
        long due = take(state, event);
        store.keep(state, due);
        return due != REJECTED;
    }

    private void acceptRule(Rule rule) {
        if (rule.isForEveryKey()) {
            // A rule that is read again is news only if an earlier run found it too long.
            timersAreStale |= spec.slide() > 0 && (!rule.reread() || rule.window() > retention.commonWindow());
            if (addTo(common.everyKey(), rule)) {
                retention.fitCommon(rule.window(), settled(), false);
            }
            commonReviewAt = Times.START;

            return;
        }
        KeyState state = store.state(rule.key());
        RuleBook own = ownRules(state);
        RuleBook book = own == null ? new RuleBook() : own;
        if (addTo(book, rule)) {
            retention.grow(state, rule.window(), settled());
        }
        WindowMetadata.setBook(state, edition, book);
        store.keep(state, clock() + 1);
    }

    /** Returns false if the rule is a reject. */
    private boolean addTo(RuleBook book, Rule rule) {
        String fault = RuleLimits.fault(spec, spec.maxWindowGiven(), rule);
        boolean added = fault == null && book.add(rule);
        if (fault != null) {
            // An earlier run, with a longer history, may have taken it. Its fault is then news.
            collector.reject(book.remove(rule) ? rule.asNew() : rule, Reason.WINDOW, fault);
        } else if (!added) {
            collector.reject(rule, Reason.RULE, "a key can have at most " + RuleBook.MAX_NAMES + " named rules");
        }
        book.forgetReplaced(rulesNeededSince(store.firedUpTo()));
        return added;
    }

    @Override
    public final void accept(RulesMark mark) {
        if (mark.edition() != edition) {
            edition = mark.edition();
            common.clear();
            commonReviewAt = Times.START;
            timersAreStale = true;
        }
        rulesAreRead = mark.complete();
        if (rulesAreRead && holdsEvents) {
            holdsEvents = false;
            takeHeld();
        }
    }

    private void takeHeld() {
        List<String> keys = new ArrayList<>();
        store.sweep(
                state -> {
                    if (HeldEvents.anyIn(state)) {
                        keys.add(state.key());
                    }
                },
                Times.END);
        for (String key : keys) {
            fireTimersOf(key);
            KeyState state = store.state(key);
            List<Event> held = HeldEvents.removeAll(state);
            store.keep(state, Times.END);
            for (Event event : held) {
                if (!takeAndKeep(store.state(key), event)) {
                    ids.forget(event);
                }
            }
        }
    }

    @Override
    public final void advance(long to) {
        if (commonReviewAt <= settled()) {
            reviewCommonRules();
        }
        if (timersAreStale && rulesAreRead && mayWriteBy(to)) {
            timersAreStale = false;
            store.rescheduleAll(settled() + 1);
        }
        super.advance(to);
    }

    private void reviewCommonRules() {
        RuleBook book = common.everyKey();
        book.forgetReplaced(rulesNeededSince(store.firedUpTo()));
        retention.fitCommon(book.longestWindow(), settled(), rulesAreRead);
        commonReviewAt = rulesAreRead ? expiry(book.firstReplacement(), retention.common()) : Times.START;
    }

    /** Drops the rules of another edition, and the history that only they needed. */
    @Override
    protected final void beforeReschedule(KeyState state) {
        if (ownRules(state) == null && WindowMetadata.of(state).book() != null) {
            WindowMetadata.setBook(state, edition, null);
            WindowMetadata.setHistory(state, null);
        }
    }

    /** False only if no row can be due by that time, so that a sweep may wait for more changes. */
    boolean mayWriteBy(long time) {
        return true;
    }

    @Override
    protected final long onTimer(KeyState state, long time) {
        long due = writeRows(state, time);
        if (state.metadata() != null) {
            due = Math.min(due, expireRules(state, time));
        }
        due = Math.min(due, expire(state, HISTORY, time, retention.of(state)));
        return state.first(Ids.SERIES) == Times.END
                ? due
                : Math.min(due, expire(state, Ids.SERIES, time, ids.retentionOf(state)));
    }

    private static long expire(KeyState state, Series series, long time, long retention) {
        if (expiry(state.first(series), retention) <= time) {
            state.dropBefore(series, time - retention);
        }
        return expiry(state.first(series), retention);
    }

    private long expireRules(KeyState state, long time) {
        RuleBook own = ownRules(state);
        if (own != null
                && own.firstReplacement() <= rulesNeededSince(time)
                && own.forgetReplaced(rulesNeededSince(time))) {
            WindowMetadata.setBook(state, edition, own);
        }
        KeptHistory history = WindowMetadata.of(state).history();
        if (history != null) {
            retention.shrink(state, history, own == null ? 0 : own.longestWindow(), time);
        }
        return own == null ? Times.END : expiry(own.firstReplacement(), retention.common());
    }

    private long rulesNeededSince(long time) {
        return clockSpec.processingTime() ? Times.END - 1 : time - retention.common();
    }

    static void add(KeyState state, Event event, @Nullable Utf8 kept) {
        state.add(HISTORY, event.time(), event.amount().units(), event.amount().attos(), kept);
    }

    final @Nullable RuleBook ownRules(KeyState state) {
        WindowMetadata metadata = WindowMetadata.of(state);
        return metadata.edition() == edition ? metadata.book() : null;
    }

    final List<Version> rulesAt(KeyState state, long time) {
        return common.inForce(ownRules(state), time);
    }

    final Totals total(KeyState state, Version rule, long from, long to, long now) {
        return state.total(
                HISTORY, Math.max(from, retention.since(state, now)), to, needsExtremes || rule.needsExtremes());
    }

    final boolean isPartial(KeyState state, long start, long now) {
        return start < wholeSince(state, now);
    }

    /** For rows that their totals' condition holds back. A partial total may be far from the true one. */
    final void countIfUndecided(KeyState state, Version rule, long start, long now, LongSupplier rows) {
        long since = wholeSince(state, now);
        if (start < since) {
            collector.countUndecided(state.key(), rule.name(), rows.getAsLong(), since + rule.window());
        }
    }

    private long wholeSince(KeyState state, long now) {
        return Math.max(retention.since(state, now), completeSince.getAsLong());
    }

    @Override
    protected final void writeSummary(ByteWriter out) {
        retention.writeTo(out);
        out.writeCount(spec.window());
        out.writeCount(retention.defaultWindow());
        out.writeLong(edition);
        out.writeBoolean(timersAreStale);
        out.writeBoolean(holdsEvents);
        common.writeTo(out);
    }

    @Override
    protected final void mergeSummary(ByteReader in, long storedSettled) {
        retention.merge(in, storedSettled);
        long window = in.readCount();
        long maxWindow = in.readCount();
        retention.coverStoredDefault(maxWindow);
        edition = in.readLong();
        timersAreStale |= in.readBoolean() || window != spec.window() || maxWindow != retention.defaultWindow();
        holdsEvents |= in.readBoolean();
        common.mergeFrom(in);
    }
}
