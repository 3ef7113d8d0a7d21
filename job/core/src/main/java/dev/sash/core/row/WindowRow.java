package dev.sash.core.row;

import dev.sash.core.aggregate.Totals;
import dev.sash.core.bytes.Utf8;
import dev.sash.core.value.Amount;
import org.jspecify.annotations.Nullable;

/**
 * A key's totals over a range. A rolling row's event is at {@code end}.
 *
 * @param rule the rule's name; empty for the unnamed one
 * @param totals not to be changed: rows may share them
 * @param amount a rolling row's own amount; null in a sliding row
 * @param kept the kept fields of a rolling row's event, as a JSON object
 * @param partial whether the range reaches past what has been kept or read
 * @param cleared whether this is the first row that no longer meets its rule's condition
 */
public record WindowRow(
        String key,
        String rule,
        long start,
        long end,
        Totals totals,
        @Nullable Amount amount,
        @Nullable Utf8 kept,
        boolean partial,
        boolean late,
        boolean cleared)
        implements Row {}
