package dev.sash.flink.approach.stock;

import dev.sash.core.record.Event;
import dev.sash.core.record.Item;
import dev.sash.core.record.Rule;
import dev.sash.core.record.RulesMark;
import dev.sash.core.row.Row;
import dev.sash.core.row.WindowRow;
import dev.sash.core.value.Amount;
import java.util.ArrayList;
import java.util.List;

/** Short spellings of a test's input and rows. */
final class Items {
    private Items() {}

    static Event event(String key, long time, long amount) {
        return new Event(key, time, new Amount(amount, 0));
    }

    /** The rules that exist at a start, as a reader sends them. */
    static List<Item> rules(long edition, Rule... rules) {
        List<Item> items = new ArrayList<>(List.of(rules));
        items.add(0, new RulesMark(edition, false));
        items.add(new RulesMark(edition, true));
        return items;
    }

    /** Each row as {@code key start..end = sum}. */
    static List<String> ranges(List<Row> rows) {
        return rows.stream()
                .map(WindowRow.class::cast)
                .map(row -> row.key() + " " + row.start() + ".." + row.end() + " = "
                        + row.totals().narrowSum())
                .toList();
    }
}
