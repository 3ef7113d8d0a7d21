package dev.sash.core.window;

import dev.sash.core.aggregate.Aggregator;
import dev.sash.core.aggregate.Totals;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.expr.Threshold;
import dev.sash.core.rules.RuleBook;
import dev.sash.core.rules.RuleVersion;
import dev.sash.core.state.KeyMetadata;
import dev.sash.core.state.KeyState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A key's own rules, and what {@code --emit change} last found for it.
 *
 * @param edition of the rules input that the book came from
 * @param lastTotals in order of the rules' names, for those whose window is not empty or meets their condition
 * @param history null unless the key's own rules need more than every key keeps
 */
record WindowMetadata(
        long edition,
        @Nullable RuleBook book,
        List<LastTotals> lastTotals,
        @Nullable KeptHistory history) implements KeyMetadata {
    private static final WindowMetadata NONE = new WindowMetadata(0, null, List.of(), null);
    private static final int WEIGHT = 96;
    private static final int HISTORY_WEIGHT = 40;
    private static final int LAST_TOTALS_WEIGHT = 192;

    /** A window's totals at the last slide at which they changed. */
    record LastTotals(RuleVersion rule, Totals totals) {
        boolean meetsCondition() {
            return Threshold.allMet(rule.when(), totals);
        }
    }

    static WindowMetadata of(KeyState state) {
        return state.metadata() instanceof WindowMetadata metadata ? metadata : NONE;
    }

    static void setBook(KeyState state, long edition, @Nullable RuleBook book) {
        new WindowMetadata(
                        edition, book == null || book.isEmpty() ? null : book, of(state).lastTotals, of(state).history)
                .attachTo(state);
    }

    static void setLastTotals(KeyState state, List<LastTotals> lastTotals) {
        new WindowMetadata(of(state).edition, of(state).book, lastTotals, of(state).history).attachTo(state);
    }

    static void setHistory(KeyState state, @Nullable KeptHistory history) {
        new WindowMetadata(of(state).edition, of(state).book, of(state).lastTotals, history).attachTo(state);
    }

    private void attachTo(KeyState state) {
        state.setMetadata(book == null && lastTotals.isEmpty() && history == null ? null : this);
    }

    @Override
    public long weight() {
        return WEIGHT
                + (history == null ? 0 : HISTORY_WEIGHT)
                + (book == null ? 0 : book.weight())
                + (long) LAST_TOTALS_WEIGHT * lastTotals.size();
    }

    @Override
    public void writeTo(ByteWriter out) {
        out.writeLong(edition);
        out.writeBoolean(book != null);
        if (book != null) {
            book.writeTo(out);
        }
        out.writeCount(lastTotals.size());
        for (LastTotals one : lastTotals) {
            one.rule.writeTo(out);
            one.totals.writeTo(out);
        }
        out.writeBoolean(history != null);
        if (history != null) {
            history.writeTo(out);
        }
    }

    static WindowMetadata readFrom(ByteReader in, List<Aggregator> aggregators) {
        long edition = in.readLong();
        RuleBook book = in.readBoolean() ? RuleBook.readFrom(in) : null;
        List<LastTotals> lastTotals = new ArrayList<>(0);
        for (int left = in.readSize(); left > 0; left--) {
            lastTotals.add(new LastTotals(RuleVersion.readFrom(in), Totals.readFrom(in, aggregators)));
        }
        KeptHistory history = in.version() > 1 && in.readBoolean() ? KeptHistory.readFrom(in) : null;
        return new WindowMetadata(edition, book, lastTotals, history);
    }
}
