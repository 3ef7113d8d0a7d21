package dev.sash.flink.approach.stock;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.row.JoinRow;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.value.WindowEdges;
import org.jspecify.annotations.Nullable;

/** Makes the rows of a join from what a stock operator has paired. */
public final class JoinRows {
    private JoinRows() {}

    public static JoinRow pair(JoinSpec spec, JoinRecord left, JoinRecord right) {
        return of(spec, left.key(), left.time(), left.json(), right.json(), false, false);
    }

    public static JoinRow unmatched(JoinSpec spec, JoinRecord record) {
        return record.isLeft()
                ? of(spec, record.key(), record.time(), record.json(), null, false, record.partnersMayBeUnread())
                : of(spec, record.key(), record.time(), null, record.json(), false, record.partnersMayBeUnread());
    }

    /** The time is that of either record; a window join's row names the window that holds it. */
    public static JoinRow of(
            JoinSpec spec,
            String key,
            long time,
            @Nullable Utf8 left,
            @Nullable Utf8 right,
            boolean retraction,
            boolean partial) {
        if (spec instanceof JoinSpec.Window window) {
            WindowEdges edges = window.edges();
            return new JoinRow(key, left, right, edges.floor(time), edges.after(time), retraction, partial, false);
        }
        return new JoinRow(key, left, right, 0, 0, retraction, partial, false);
    }
}
