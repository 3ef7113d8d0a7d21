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
    WindowSpec spec;

    /** Whether keys may have become due sooner than they know, by a change that concerns them all. */
    boolean keysAreUnaware;

    private final Ids ids = new Ids(store);
    private final LongSupplier completeSince;
    private final boolean needsExtremes;
    private long edition = RulesMark.LIVE;
    private boolean rulesAreRead;
    private boolean holdsEvents;

    // What earlier runs had dropped. Their subtasks differed a little, until the first advance evens them out.
    private long droppedBefore = Times.END;
    private long droppedBeforeAtMost = Times.START;

    Windows(WindowSpec spec, ClockSpec clockSpec, LongSupplier completeSince, Storage storage, Outlet outlet) {
        super(new Store(storage, KeyNote::readFrom), outlet);
        this.spec = spec;
        this.clockSpec = clockSpec;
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
        if (ids.isResend(event, clock(), retention())) {
            outlet.countResend();
        } else if (holdOrTake(event)) {
            ids.remember(event, clock(), retention());
        }
    }

    /** Returns false if the event was rejected. Its id then stays free, so that it can be mended and sent again. */
    private boolean holdOrTake(Event event) {
        Slot slot = store.slot(event.key());
        if (!rulesAreRead && needsRulesNow(event)) {
            HeldEvents.add(slot, event);
            holdsEvents = true;
            store.keep(slot, Times.END);
            return true;
        }
        long due = take(slot, event);
        store.keep(slot, due);
        return due != REJECTED;
    }

    private void acceptRule(Rule rule) {
        if (rule.isForEveryKey()) {
            addTo(common.everyKey(), rule);
            keysAreUnaware |= !rule.reread() && spec.slide() > 0;
            return;
        }
        Slot slot = store.slot(rule.key());
        RuleBook own = ownRules(slot);
        RuleBook book = own == null ? new RuleBook() : own;
        addTo(book, rule);
        KeyNote.setBook(slot, edition, book);
        store.keep(slot, clock() + 1);
    }

    private void addTo(RuleBook book, Rule rule) {
        String fault = RuleLimits.fault(spec, rule);
        if (fault != null) {
            // An earlier run, with a longer history, may have taken it. Its fault is then news.
            outlet.reject(book.remove(rule) ? rule.asNew() : rule, Reason.WINDOW, fault);
        } else if (!book.add(rule)) {
            outlet.reject(rule, Reason.RULE, "a key can have at most " + RuleBook.MAX_NAMES + " named rules");
        }
        book.forgetReplaced(rulesNeededSince(clock()));
    }

    @Override
    public final void accept(RulesMark mark) {
        if (mark.edition() != edition) {
            edition = mark.edition();
            common.clear();
            keysAreUnaware = true;
        }
        rulesAreRead = mark.complete();
        if (rulesAreRead && holdsEvents) {
            holdsEvents = false;
            takeHeld();
        }
    }

    private void takeHeld() {
        List<Event> rejected = new ArrayList<>();
        store.sweep(
                slot -> {
                    for (Event event : HeldEvents.removeAll(slot)) {
                        if (take(slot, event) == REJECTED) {
                            rejected.add(event);
                        }
                    }
                },
                clock() + 1);
        rejected.forEach(ids::forget);
    }

    @Override
    public final void advance(long to) {
        droppedBefore = Math.min(droppedBefore, droppedBeforeAtMost);
        if (keysAreUnaware && rulesAreRead && mayWriteBy(to)) {
            keysAreUnaware = false;
            store.sweep(this::dropOtherEdition, clock() + 1);
        }
        super.advance(to);
        droppedBefore = droppedBeforeAtMost;
    }

    private void dropOtherEdition(Slot slot) {
        if (ownRules(slot) == null && KeyNote.of(slot).book() != null) {
            KeyNote.setBook(slot, edition, null);
        }
    }

    /** False only if no row can be due by that time, so that a sweep may wait for more changes. */
    boolean mayWriteBy(long time) {
        return true;
    }

    @Override
    protected final long ring(Slot slot, long time) {
        long due = Math.min(writeRows(slot, time), expire(slot, HISTORY, time));
        if (slot.first(Ids.LANE) < Times.END) {
            due = Math.min(due, expire(slot, Ids.LANE, time));
        }
        return slot.note() == null ? due : Math.min(due, expireRules(slot, time));
    }

    private long expire(Slot slot, Lane lane, long time) {
        if (expiry(slot.first(lane), retention()) <= time) {
            slot.dropBefore(lane, time - retention());
        }
        return expiry(slot.first(lane), retention());
    }

    private long expireRules(Slot slot, long time) {
        RuleBook own = ownRules(slot);
        if (own == null) {
            return Times.END;
        }
        if (own.firstReplacement() <= rulesNeededSince(time) && own.forgetReplaced(rulesNeededSince(time))) {
            KeyNote.setBook(slot, edition, own);
        }
        return expiry(own.firstReplacement(), retention());
    }

    private long rulesNeededSince(long time) {
        return clockSpec.processingTime() ? Times.END - 1 : time - retention();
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

    /** The history is whole from this time on. Older records may linger, and no row counts them. */
    final long keptSince(long now) {
        return Math.max(droppedBefore, now - retention());
    }

    final Totals total(Slot slot, Version rule, long from, long to, long now) {
        return slot.total(HISTORY, Math.max(from, keptSince(now)), to, needsExtremes || rule.needsExtremes());
    }

    final boolean isPartial(long start, long now) {
        return start < keptSince(now) || start < completeSince.getAsLong();
    }

    final long retention() {
        return spec.maxWindow() + clockSpec.grace();
    }

    @Override
    protected final void writeSummary(ByteWriter out) {
        long dropped = clock() - retention();
        out.writeLong(Math.max(dropped, Math.min(droppedBefore, droppedBeforeAtMost)));
        out.writeLong(Math.max(dropped, droppedBeforeAtMost));
        out.writeCount(spec.window());
        out.writeCount(spec.maxWindow());
        out.writeLong(edition);
        out.writeBoolean(keysAreUnaware);
        out.writeBoolean(holdsEvents);
        common.writeTo(out);
    }

    @Override
    protected final void mergeSummary(ByteReader in) {
        droppedBefore = Math.min(droppedBefore, in.readLong());
        droppedBeforeAtMost = Math.max(droppedBeforeAtMost, in.readLong());
        long window = in.readCount();
        long maxWindow = in.readCount();
        spec = spec.covering(maxWindow);
        edition = in.readLong();
        keysAreUnaware |= in.readBoolean() || window != spec.window() || maxWindow != spec.maxWindow();
        holdsEvents |= in.readBoolean();
        common.readFrom(in);
    }
}
