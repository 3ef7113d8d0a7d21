package dev.sash.flink.approach.stock;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.item.JoinRecord;
import dev.sash.core.row.JoinRow;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.value.Times;
import org.jspecify.annotations.Nullable;

/** Makes the rows of a join from what a stock operator has paired. */
public final class JoinRows {
    private JoinRows() {}

    public static JoinRow pair(JoinSpec spec, JoinRecord left, JoinRecord right) {
        return of(spec, left.key(), left.time(), left.json(), right.json(), false);
    }

    public static JoinRow unmatched(JoinSpec spec, JoinRecord record) {
        return record.isLeft()
                ? of(spec, record.key(), record.time(), record.json(), null, false)
                : of(spec, record.key(), record.time(), null, record.json(), false);
    }

    /** The time is that of either record; a window join's row names the window that holds it. */
    public static JoinRow of(
            JoinSpec spec, String key, long time, @Nullable Utf8 left, @Nullable Utf8 right, boolean retraction) {
        if (spec instanceof JoinSpec.Window window) {
            long start = Times.floor(time, window.length(), window.offset());
            return new JoinRow(key, left, right, start, start + window.length(), retraction, false);
        }
        return new JoinRow(key, left, right, 0, 0, retraction, false);
    }
}
