package dev.sash.core.window;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.Utf8;
import dev.sash.core.compute.Computation;
import dev.sash.core.compute.Outlet;
import dev.sash.core.item.Event;
import dev.sash.core.item.Keyed;
import dev.sash.core.item.Reason;
import dev.sash.core.item.Rule;
import dev.sash.core.item.RulesMark;
import dev.sash.core.rules.CommonRules;
import dev.sash.core.rules.RuleBook;
import dev.sash.core.rules.RuleLimits;
import dev.sash.core.rules.Version;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.store.Lane;
import dev.sash.core.store.Slot;
import dev.sash.core.store.Storage;
import dev.sash.core.store.Store;
import dev.sash.core.value.Aggregate;
import dev.sash.core.value.Times;
import dev.sash.core.value.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What rolling and sliding totals share: each key's history, its rules, and how long both are kept. */
abstract sealed class Windows extends Computation permits Rolling, Sliding {
    static final Lane HISTORY = Lane.FIRST;

    static final long REJECTED = Times.END;

    final ClockSpec clockSpec;
    final CommonRules common;
    final WindowSpec spec;
    final Retention retention;

    /** Whether keys may have become due sooner than they know, by a change that concerns them all. */
    boolean keysAreUnaware;

    private final Ids ids;
    private final LongSupplier completeSince;
    private final boolean needsExtremes;
    private long edition = RulesMark.LIVE;
    private boolean rulesAreRead;
    private boolean holdsEvents;

    /** When the {@code *} rules are next to be looked at for versions and history that are no longer needed. */
    private long commonReviewAt = Times.START;

    Windows(WindowSpec spec, ClockSpec clockSpec, LongSupplier completeSince, Storage storage, Outlet outlet) {
        super(new Store(storage, KeyNote::readFrom), outlet);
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

    /** Adds the event to the history and returns when the slot is due on its account, or else {@link #REJECTED}. */
    abstract long take(Slot slot, Event event);

    /** Writes the rows of that time, and returns when there may next be any. */
    abstract long writeRows(Slot slot, long time);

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
            outlet.countResend();
            return;
        }
        boolean needsRules = needsRulesNow(event);
        if (needsRules && rulesAreRead) {
            fireTimersOf(event.key());
        }
        Slot slot = store.slot(event.key());

        // A rejected event's id stays free, so that it can be mended and sent again.
        boolean rejected = false;
        if (needsRules && !rulesAreRead) {
            HeldEvents.add(slot, event);
            holdsEvents = true;
            store.keep(slot, Times.END);
        } else {
            rejected = !takeAndKeep(slot, event);
        }
        if (!rejected) {
            ids.remember(event, clock());
        }
    }

    /** Returns false if the event was rejected. */
    private boolean takeAndKeep(Slot slot, Event event) {
        long due = take(slot, event);
        store.keep(slot, due);
        return due != REJECTED;
    }

    private void acceptRule(Rule rule) {
        if (rule.isForEveryKey()) {
            // A rule that is read again is news only if an earlier run found it too long.
            keysAreUnaware |= spec.slide() > 0 && (!rule.reread() || rule.window() > retention.commonWindow());
            if (addTo(common.everyKey(), rule)) {
                retention.fitCommon(rule.window(), settled(), false);
            }
            commonReviewAt = Times.START;

            return;
        }
        Slot slot = store.slot(rule.key());
        RuleBook own = ownRules(slot);
        RuleBook book = own == null ? new RuleBook() : own;
        if (addTo(book, rule)) {
            retention.grow(slot, rule.window(), settled());
        }
        KeyNote.setBook(slot, edition, book);
        store.keep(slot, clock() + 1);
    }

    /** Returns false if the rule is a reject. */
    private boolean addTo(RuleBook book, Rule rule) {
        String fault = RuleLimits.fault(spec, spec.maxWindowGiven(), rule);
        boolean added = fault == null && book.add(rule);
        if (fault != null) {
            // An earlier run, with a longer history, may have taken it. Its fault is then news.
            outlet.reject(book.remove(rule) ? rule.asNew() : rule, Reason.WINDOW, fault);
        } else if (!added) {
            outlet.reject(rule, Reason.RULE, "a key can have at most " + RuleBook.MAX_NAMES + " named rules");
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
            keysAreUnaware = true;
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
                slot -> {
                    if (HeldEvents.anyIn(slot)) {
                        keys.add(slot.key());
                    }
                },
                Times.END);
        for (String key : keys) {
            fireTimersOf(key);
            Slot slot = store.slot(key);
            List<Event> held = HeldEvents.removeAll(slot);
            store.keep(slot, Times.END);
            for (Event event : held) {
                if (!takeAndKeep(store.slot(key), event)) {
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
        if (keysAreUnaware && rulesAreRead && mayWriteBy(to)) {
            keysAreUnaware = false;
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
    protected final void beforeReschedule(Slot slot) {
        if (ownRules(slot) == null && KeyNote.of(slot).book() != null) {
            KeyNote.setBook(slot, edition, null);
            KeyNote.setHistory(slot, null);
        }
    }

    /** False only if no row can be due by that time, so that a sweep may wait for more changes. */
    boolean mayWriteBy(long time) {
        return true;
    }

    @Override
    protected final long ring(Slot slot, long time) {
        long due = writeRows(slot, time);
        if (slot.note() != null) {
            due = Math.min(due, expireRules(slot, time));
        }
        due = Math.min(due, expire(slot, HISTORY, time, retention.of(slot)));
        return slot.first(Ids.LANE) == Times.END
                ? due
                : Math.min(due, expire(slot, Ids.LANE, time, ids.retentionOf(slot)));
    }

    private static long expire(Slot slot, Lane lane, long time, long retention) {
        if (expiry(slot.first(lane), retention) <= time) {
            slot.dropBefore(lane, time - retention);
        }
        return expiry(slot.first(lane), retention);
    }

    private long expireRules(Slot slot, long time) {
        RuleBook own = ownRules(slot);
        if (own != null
                && own.firstReplacement() <= rulesNeededSince(time)
                && own.forgetReplaced(rulesNeededSince(time))) {
            KeyNote.setBook(slot, edition, own);
        }
        KeptHistory history = KeyNote.of(slot).history();
        if (history != null) {
            retention.shrink(slot, history, own == null ? 0 : own.longestWindow(), time);
        }
        return own == null ? Times.END : expiry(own.firstReplacement(), retention.common());
    }

    private long rulesNeededSince(long time) {
        return clockSpec.processingTime() ? Times.END - 1 : time - retention.common();
    }

    static void add(Slot slot, Event event, @Nullable Utf8 kept) {
        slot.add(HISTORY, event.time(), event.amount().units(), event.amount().attos(), kept);
    }

    final @Nullable RuleBook ownRules(Slot slot) {
        KeyNote note = KeyNote.of(slot);
        return note.edition() == edition ? note.book() : null;
    }

    final List<Version> rulesAt(Slot slot, long time) {
        return common.inForce(ownRules(slot), time);
    }

    final Totals total(Slot slot, Version rule, long from, long to, long now) {
        return slot.total(
                HISTORY, Math.max(from, retention.since(slot, now)), to, needsExtremes || rule.needsExtremes());
    }

    final boolean isPartial(Slot slot, long start, long now) {
        return start < wholeSince(slot, now);
    }

    /** For rows that their totals' condition holds back. A partial total may be far from the true one. */
    final void countIfUndecided(Slot slot, Version rule, long start, long now, LongSupplier rows) {
        long since = wholeSince(slot, now);
        if (start < since) {
            outlet.countUndecided(slot.key(), rule.name(), rows.getAsLong(), since + rule.window());
        }
    }

    private long wholeSince(Slot slot, long now) {
        return Math.max(retention.since(slot, now), completeSince.getAsLong());
    }

    @Override
    protected final void writeSummary(ByteWriter out) {
        retention.writeTo(out);
        out.writeCount(spec.window());
        out.writeCount(retention.defaultWindow());
        out.writeLong(edition);
        out.writeBoolean(keysAreUnaware);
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
        keysAreUnaware |= in.readBoolean() || window != spec.window() || maxWindow != retention.defaultWindow();
        holdsEvents |= in.readBoolean();
        common.mergeFrom(in);
    }
}
