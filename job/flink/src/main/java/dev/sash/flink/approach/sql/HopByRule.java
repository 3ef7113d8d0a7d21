package dev.sash.flink.approach.sql;

import static dev.sash.flink.approach.sql.MoveTime.SHIFT;
import static org.apache.flink.table.annotation.ArgumentTrait.REQUIRE_ON_TIME;
import static org.apache.flink.table.annotation.ArgumentTrait.SET_SEMANTIC_TABLE;

import dev.sash.core.record.Rule;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.value.Times;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.apache.flink.table.annotation.ArgumentHint;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.StateHint;
import org.apache.flink.table.api.dataview.ListView;
import org.apache.flink.table.functions.ProcessTableFunction;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * {@code HOP_BY_RULE(events, rules)}: a row for each event and each sliding window that holds it, the window's length
 * being a column of the rules. A window's rows come when it closes, since only then is its length certain. Each table
 * must bring a key's rows in time order. Times in here are those of the time attribute.
 */
@DataTypeHint("ROW<start_ms BIGINT, end_ms BIGINT, complete_since BIGINT, units BIGINT, attos BIGINT>")
public final class HopByRule extends ProcessTableFunction<Row> {
    private static final long serialVersionUID = 1L;
    private static final long NEVER = Long.MAX_VALUE;

    private final WindowSpec spec;
    private final long retention;

    HopByRule(WindowSpec spec) {
        this.spec = spec;
        retention = spec.maxWindow() + spec.edges().slack();
    }

    /** An event of the history. Flink stores the names of this class and the next, so they keep their names and their package. */
    public record Kept(long time, long units, long attos) {}

    /** A rule that no window has reached yet. */
    public record Pending(long time, long length) {}

    /** How far a key has come. */
    public static final class Progress {
        public long ruleLength = Rule.ENDED;
        public long completeSince = Times.START;
        public long settled = Times.START;
    }

    public void eval(
            Context context,
            @StateHint(name = "progress", ttl = "0") Progress progress,
            @StateHint(name = "history", ttl = "0") ListView<Kept> history,
            @StateHint(name = "pending", ttl = "0") ListView<Pending> pending,
            @ArgumentHint(
                            name = "events",
                            value = {SET_SEMANTIC_TABLE, REQUIRE_ON_TIME})
                    @Nullable
                    Row event,
            @ArgumentHint(
                            name = "rules",
                            value = {SET_SEMANTIC_TABLE, REQUIRE_ON_TIME})
                    @Nullable
                    Row rule)
            throws Exception {
        TimeContext<Long> timers = context.timeContext(Long.class);
        long time = timers.time();
        if (event != null) {
            history.add(new Kept(time, event.<Long>getFieldAs("units"), event.<Long>getFieldAs("attos")));
            progress.completeSince = Math.max(progress.completeSince, event.<Long>getFieldAs("complete_since"));
        } else if (rule != null) {
            pending.add(new Pending(time, rule.<Long>getFieldAs("window_ms")));
            progress.completeSince = Math.max(progress.completeSince, rule.<Long>getFieldAs("complete_since"));
        }
        timers.registerOnTime(endAfter(time) - 1);
    }

    /** Flink ignores a new timer that the watermark has passed, so the first timer closes every window that is due. */
    public void onTimer(OnTimerContext context, Progress progress, ListView<Kept> history, ListView<Pending> pending) {
        TimeContext<Long> timers = context.timeContext(Long.class);
        long settled = Math.min(timers.currentWatermark(), Times.END);
        if (settled == progress.settled) {
            return;
        }
        progress.settled = settled;
        List<Kept> events = history.getList();
        Deque<Pending> rules = new ArrayDeque<>(pending.getList());
        int rulesBefore = rules.size();

        long end = endAfter(timers.time());
        while (end - 1 <= settled) {
            takeRules(progress, rules, end - 1);
            end = closeWindow(end, progress, events, rules);
        }
        takeRules(progress, rules, settled);

        if (rules.size() < rulesBefore) {
            pending.setList(new ArrayList<>(rules));
        }
        int expired = countBefore(events, settled + 1 - retention);
        if (expired > 0) {
            history.setList(events.subList(expired, events.size()));
        }
        if (expired < events.size()) {
            long allExpired = events.get(events.size() - 1).time() + retention;
            timers.registerOnTime(end == NEVER ? allExpired : end - 1);
        } else if (rules.isEmpty() && progress.ruleLength == Rule.ENDED) {
            context.clearAllState();
        }
    }

    /** Writes a window's rows, and returns the next end that can have any. */
    private long closeWindow(long end, Progress progress, List<Kept> events, Deque<Pending> rules) {
        long length = progress.ruleLength == Rule.ENDED ? spec.window() : progress.ruleLength;
        long start = spec.edges().start(end - SHIFT, length) + SHIFT;
        int first = countBefore(events, start);
        int next = countBefore(events, end);
        for (Kept event : events.subList(first, next)) {
            collect(Row.of(start - SHIFT, end - SHIFT, progress.completeSince, event.units(), event.attos()));
        }
        if (first < next) {
            return endAfter(end);
        }
        long nextEvent = next < events.size() ? events.get(next).time() : NEVER;
        long wake =
                Math.min(nextEvent, rules.isEmpty() ? NEVER : rules.getFirst().time());
        return wake == NEVER ? NEVER : endAfter(wake);
    }

    private long endAfter(long time) {
        return spec.edges().after(time - SHIFT) + SHIFT;
    }

    private static void takeRules(Progress progress, Deque<Pending> rules, long upTo) {
        while (!rules.isEmpty() && rules.getFirst().time() <= upTo) {
            progress.ruleLength = rules.removeFirst().length();
        }
    }

    private static int countBefore(List<Kept> events, long time) {
        // No event compares as equal, so the search ends at the first one that is not before the time.
        return -1
                - Collections.binarySearch(
                        events, new Kept(time, 0, 0), (event, sought) -> event.time() < sought.time() ? -1 : 1);
    }
}
