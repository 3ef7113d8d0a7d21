package dev.sash.core.window;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.rules.RuleBook;
import dev.sash.core.rules.Version;
import dev.sash.core.store.Note;
import dev.sash.core.store.Slot;
import dev.sash.core.value.Threshold;
import dev.sash.core.value.Totals;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A key's own rules, and what {@code --emit change} last found for it.
 *
 * @param edition of the rules input that the book came from
 * @param standing in order of the rules' names, for those whose window is not empty or meets their condition
 * @param history null unless the key's own rules need more than every key keeps
 */
record KeyNote(
        long edition,
        @Nullable RuleBook book,
        List<Standing> standing,
        @Nullable KeptHistory history) implements Note {
    private static final KeyNote NONE = new KeyNote(0, null, List.of(), null);
    private static final int WEIGHT = 96;
    private static final int HISTORY_WEIGHT = 40;
    private static final int STANDING_WEIGHT = 192;

    /** A window's totals, which hold until a row says otherwise. */
    record Standing(Version rule, Totals totals) {
        boolean meetsCondition() {
            return Threshold.allMet(rule.when(), totals);
        }
    }

    static KeyNote of(Slot slot) {
        return slot.note() instanceof KeyNote note ? note : NONE;
    }

    static void setBook(Slot slot, long edition, @Nullable RuleBook book) {
        new KeyNote(edition, book == null || book.isEmpty() ? null : book, of(slot).standing, of(slot).history)
                .attachTo(slot);
    }

    static void setStanding(Slot slot, List<Standing> standing) {
        new KeyNote(of(slot).edition, of(slot).book, standing, of(slot).history).attachTo(slot);
    }

    static void setHistory(Slot slot, @Nullable KeptHistory history) {
        new KeyNote(of(slot).edition, of(slot).book, of(slot).standing, history).attachTo(slot);
    }

    private void attachTo(Slot slot) {
        slot.setNote(book == null && standing.isEmpty() && history == null ? null : this);
    }

    @Override
    public long weight() {
        return WEIGHT
                + (history == null ? 0 : HISTORY_WEIGHT)
                + (book == null ? 0 : book.weight())
                + (long) STANDING_WEIGHT * standing.size();
    }

    @Override
    public void writeTo(ByteWriter out) {
        out.writeLong(edition);
        out.writeBoolean(book != null);
        if (book != null) {
            book.writeTo(out);
        }
        out.writeCount(standing.size());
        for (Standing one : standing) {
            one.rule.writeTo(out);
            one.totals.writeTo(out);
        }
        out.writeBoolean(history != null);
        if (history != null) {
            history.writeTo(out);
        }
    }

    static KeyNote readFrom(ByteReader in) {
        long edition = in.readLong();
        RuleBook book = in.readBoolean() ? RuleBook.readFrom(in) : null;
        List<Standing> standing = new ArrayList<>(0);
        for (int left = in.readSize(); left > 0; left--) {
            standing.add(new Standing(Version.readFrom(in), Totals.readFrom(in)));
        }
        KeptHistory history = in.version() > 1 && in.readBoolean() ? KeptHistory.readFrom(in) : null;
        return new KeyNote(edition, book, standing, history);
    }
}
