package dev.sash.core.join;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.record.Input;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.row.JoinRow;
import dev.sash.core.state.KeyState;
import dev.sash.core.state.Series;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One input of a join, so that matching is written once, for "own" and "other". Ranges include both ends. */
enum Side {
    LEFT(Input.LEFT, Series.FIRST),
    RIGHT(Input.RIGHT, Series.SECOND);

    private final Input input;
    private final Series series;

    Side(Input input, Series series) {
        this.input = input;
        this.series = series;
    }

    static Side of(JoinRecord record) {
        return record.isLeft() ? LEFT : RIGHT;
    }

    Side other() {
        return this == LEFT ? RIGHT : LEFT;
    }

    Input input() {
        return input;
    }

    Series series() {
        return series;
    }

    void add(KeyState state, long time, int nanos, Utf8 json, boolean late) {
        JoinCells.add(state, series, time, nanos, json, late);
    }

    void forEach(KeyState state, long from, long to, JoinCells.Visitor records) {
        JoinCells.forEach(state, series, from, to, records);
    }

    void forEach(KeyState state, PreciseTime from, PreciseTime to, JoinCells.Visitor records) {
        if (hasAny(state, from.millis(), to.millis())) {
            forEach(state, from.millis(), to.millis(), (time, nanos, json, late) -> {
                if ((time > from.millis() || nanos >= from.nanos()) && (time < to.millis() || nanos <= to.nanos())) {
                    records.visit(time, nanos, json, late);
                }
            });
        }
    }

    /** The records of one millisecond, in order of time and then of arrival. */
    List<StoredRecord> at(KeyState state, long millis) {
        List<StoredRecord> records = new ArrayList<>();
        forEach(
                state,
                millis,
                millis,
                (time, nanos, json, late) -> records.add(new StoredRecord(this, time, nanos, json, late)));
        records.sort(StoredRecord.BY_NANOS);
        return records;
    }

    boolean hasAny(KeyState state, long from, long to) {
        return state.firstAtOrAfter(series, from) <= to;
    }

    /** The store drops whole milliseconds, so the later records of the last one are added again. */
    void dropUpTo(KeyState state, PreciseTime time) {
        List<StoredRecord> last = at(state, time.millis());
        state.dropBefore(series, time.millis() + 1);
        for (StoredRecord record : last) {
            if (record.nanos() > time.nanos()) {
                add(state, record.millis(), record.nanos(), record.json(), record.late());
            }
        }
    }

    JoinRow pair(String key, Utf8 own, Utf8 other, boolean late) {
        return row(key, own, other, 0, 0, false, false, late);
    }

    JoinRow unmatched(String key, Utf8 own, boolean partial, boolean late) {
        return row(key, own, null, 0, 0, false, partial, late);
    }

    JoinRow row(
            String key,
            Utf8 own,
            @Nullable Utf8 other,
            long start,
            long end,
            boolean retraction,
            boolean partial,
            boolean late) {
        return new JoinRow(
                key, this == LEFT ? own : other, this == LEFT ? other : own, start, end, retraction, partial, late);
    }
}
