package dev.sash.core;

import dev.sash.core.aggregate.Aggregator;
import dev.sash.core.aggregate.StandardAggregator;
import dev.sash.core.bytes.Utf8;
import dev.sash.core.record.Event;
import dev.sash.core.record.Input;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.row.JoinRow;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.value.Amount;
import java.math.BigDecimal;
import java.util.List;

/** Short ways to write a test's input. */
public final class Given {
    private static final List<Aggregator> SUM = List.of(StandardAggregator.SUM);

    private Given() {}

    public static WindowSpec rolling(long window, long maxWindow, Emit emit) {
        return new WindowSpec(Pipeline.ROLLING, window, maxWindow, true, 0, 0, null, SUM, emit);
    }

    public static WindowSpec sliding(long window, long maxWindow, long slide, Emit emit) {
        return new WindowSpec(Pipeline.SLIDING, window, maxWindow, true, slide, 0, null, SUM, emit);
    }

    public static Event event(String key, long time, Object amount) {
        return new Event(key, time, Amount.of(new BigDecimal(amount.toString())));
    }

    public static JoinRow pair(String key, String left, String right) {
        return new JoinRow(key, Utf8.ofNullable(left), Utf8.ofNullable(right), 0, 0, false, false, false);
    }

    public static JoinRecord left(long time) {
        return new JoinRecord(Input.LEFT, "k", time, Utf8.of("L" + time), null);
    }

    public static JoinRecord right(long time) {
        return new JoinRecord(Input.RIGHT, "k", time, Utf8.of("R" + time), null);
    }
}
