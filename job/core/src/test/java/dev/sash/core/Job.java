package dev.sash.core;

import dev.sash.core.compute.Computation;
import dev.sash.core.compute.ResultCollector;
import dev.sash.core.model.Model;
import dev.sash.core.record.Input;
import dev.sash.core.record.InputProgress;
import dev.sash.core.record.Item;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Reason;
import dev.sash.core.record.Reject;
import dev.sash.core.record.Rule;
import dev.sash.core.record.RulesMark;
import dev.sash.core.row.Row;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.state.KeyHash;
import dev.sash.core.state.Storage;
import dev.sash.core.value.Times;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/** Computations side by side, as Flink runs them, with restores and rescaling on demand. */
public final class Job implements ResultCollector {
    public static final int KEY_GROUPS = 6;
    public static final long PLENTY = Long.MAX_VALUE;

    public final MemoryTables tables = new MemoryTables();
    public final List<Reject> rejects = new ArrayList<>();
    public long withoutRule;
    public long resends;
    public final Map<Input, Long> completeSince = new EnumMap<>(Input.class);
    public final List<Keyed> rejected = new ArrayList<>();
    public long undecided;
    public long undecidedUntil;

    /** When the timers pause. They go on at the next progress report. */
    public IntPredicate pauses = keys -> false;

    private final List<Row> rows = new ArrayList<>();
    private final List<Computation> subtasks = new ArrayList<>();
    private final ClockSpec clockSpec;
    private QuerySpec query;
    private long clock = Times.START;

    public Job(QuerySpec query, long grace) {
        this(query, new ClockSpec(false, 0, grace, false));
    }

    public Job(QuerySpec query, ClockSpec clockSpec) {
        this.clockSpec = clockSpec;
        restore(query, 1, PLENTY);
    }

    public List<byte[]> snapshot() {
        return subtasks.stream().map(Computation::snapshot).toList();
    }

    /** Takes a snapshot and opens it anew. The rules then count as unread. */
    public Job restore(QuerySpec changed, int parallelism, long budget) {
        List<byte[]> summaries = snapshot();
        query = changed;
        subtasks.clear();
        for (int index = 0; index < parallelism; index++) {
            Storage storage = new Storage(
                    tables,
                    index * KEY_GROUPS / parallelism,
                    (index + 1) * KEY_GROUPS / parallelism - 1,
                    KEY_GROUPS,
                    budget);
            Computation subtask = Computations.open(query, clockSpec, this::completeSince, storage, this);
            summaries.forEach(subtask::restore);
            subtask.advance(clock);
            subtask.fireTimers(pauses);
            subtasks.add(subtask);
        }
        return this;
    }

    public Job send(Item... items) {
        for (Item item : items) {
            if (item instanceof InputProgress progress) {
                advance(Math.max(clock, progress.watermark()));
            } else if (item instanceof RulesMark mark) {
                subtasks.forEach(subtask -> subtask.accept(mark));
            } else if (item instanceof Rule rule && rule.isForEveryKey()) {
                subtasks.forEach(subtask -> subtask.accept(rule));
            } else if (item instanceof Keyed record) {
                Computation owner = subtasks.get(keyGroupOf(record.key()) * subtasks.size() / KEY_GROUPS);
                owner.expect(List.of(record));
                owner.accept(record);
            }
        }
        return this;
    }

    public Job rulesRead() {
        return send(new RulesMark(RulesMark.LIVE, true));
    }

    public Job advance(long time) {
        clock = time;
        for (Computation subtask : subtasks) {
            subtask.advance(time);
            subtask.fireTimers(pauses);
        }
        return this;
    }

    public void fireAllIfLate(Rule rule) {
        if (rule.time() <= clock) {
            subtasks.forEach(subtask -> subtask.fireTimers(keys -> false));
        }
    }

    public long completeSince(Input input) {
        return completeSince.getOrDefault(input, Times.START);
    }

    /** The rows since the last call, as the model describes them. */
    public List<String> takeLines() {
        return Model.describe(query, takeRows());
    }

    public List<Row> takeRows() {
        List<Row> taken = List.copyOf(rows);
        rows.clear();
        return taken;
    }

    public long memory() {
        return subtasks.stream().mapToLong(subtask -> subtask.store().weight()).sum();
    }

    /** Bytes in memory and on disk, after a snapshot. */
    public long footprint() {
        snapshot();
        return memory() + tables.bytesHeld();
    }

    private static int keyGroupOf(String key) {
        return KeyHash.keyGroupOf(key, KEY_GROUPS);
    }

    @Override
    public void write(Row row) {
        rows.add(row);
    }

    @Override
    public void reject(Keyed record, Reason reason, String message) {
        rejects.add(Reject.of(record, reason, message));
        rejected.add(record);
    }

    @Override
    public void countWithoutRule(long events) {
        withoutRule += events;
    }

    @Override
    public void countResend() {
        resends++;
    }

    @Override
    public void countUndecided(String key, String rule, long count, long until) {
        undecided += count;
        undecidedUntil = until;
    }
}
