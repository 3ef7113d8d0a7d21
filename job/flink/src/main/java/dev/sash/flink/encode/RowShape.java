package dev.sash.flink.encode;

import dev.sash.core.row.JoinRow;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.aggregate.Aggregate;
import java.util.List;

/** Which fields a query's rows have, in either format. */
record RowShape(boolean hasTime, boolean hasAmount, boolean hasBounds, List<Aggregate> aggregates, boolean hasOp) {
    static RowShape of(QuerySpec query) {
        if (query instanceof WindowSpec window) {
            boolean rolling = window.pipeline() == Pipeline.ROLLING;
            return new RowShape(rolling, rolling && window.needsAmounts(), true, window.aggregates(), false);
        }
        return new RowShape(
                false, false, query.pipeline() == Pipeline.WINDOW_JOIN, List.of(), query.emit() == Emit.CHANGELOG);
    }

    static String op(JoinRow row) {
        return row.retraction() ? "-D" : "+I";
    }
}
